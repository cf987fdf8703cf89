"""The manual's links, and its agreement with the commands' own help."""

import re
import unittest

from project import SOURCE, InScratchFolder

PAGES = [SOURCE / "README.md", *sorted((SOURCE / "docs").glob("*.md"))]


def prose_of(page):
    return re.sub("^```.*?^```", "", page.read_text(), flags=re.M | re.S)


def anchors_of(page):
    headings = re.findall("^#+ (.+)", prose_of(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


class Manual(InScratchFolder):
    def test_every_link_leads_to_a_file_and_a_heading(self):
        broken = []
        for page in PAGES:
            for link in re.findall(r"\]\((?!https:)([^)]+)\)", re.sub("`[^`\n]+`", "code", prose_of(page))):
                path, _, anchor = link.partition("#")
                target = page.parent / path if path else page
                if not target.exists() or (anchor and anchor not in anchors_of(target)):
                    broken.append(f"{page.name}: {link}")
        self.assertEqual(broken, [])

    def test_every_source_file_that_it_names_exists(self):
        named = {path for page in PAGES for path in re.findall(r"`((?:agents|arms|sim|tests|vision)/[\w/.]+)`", prose_of(page))}
        self.assertGreater(len(named), 30)
        self.assertEqual([path for path in named if not (SOURCE / path).exists()], [])

    def test_the_readme_lists_every_page(self):
        readme = PAGES[0].read_text()
        self.assertEqual([page.name for page in PAGES[1:] if f"](docs/{page.name}) |" not in readme], [])

    def test_every_flag_is_in_it(self):
        text = "".join(page.read_text() for page in PAGES)
        flags = {flag for usage in self.help_of_each_command().values() for flag in re.findall("^  (--[a-z-]+)", usage, re.M)}
        self.assertGreater(len(flags), 50)
        self.assertEqual([flag for flag in flags if not re.search(flag + r"(?![\w-])", text)], [])


class EveryCommand(InScratchFolder):
    def test_has_an_example_in_its_help(self):
        helps = self.help_of_each_command()
        self.assertIn("tandem arm move", helps)
        for command, text in helps.items():
            self.assertRegex(text, "\nExample:\n  tandem ", command)

    def test_refuses_an_unknown_flag_in_the_same_words(self):
        for command in self.help_of_each_command():
            self.assertEqual(self.shell(f"{command} --hepl", status=2),
                             "error: unknown argument '--hepl'\nhint: did you mean '--help'?\n", command)

    def test_the_version_has_the_formats_and_the_optional_parts(self):
        self.assertRegex(self.shell("tandem --version"),
                         r"^tandem \d+\.\d+\.\d+\nformats: scenario 1, recording 1, .*\noptional parts: viewer (yes|no), ")


unittest.main()
