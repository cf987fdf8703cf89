"""The manual's examples. A block fenced as `sh` is run, and one fenced as `shell` needs more than a test has.
A `text` block straight after another is a part of what that prints."""

import json
import re
import unittest
from typing import NamedTuple

import jsonschema
import yaml

from project import BUILD, SOURCE, InScratchFolder

# The tutorial is run against an installation, in tests/cells.
PAGES = [SOURCE / "README.md", *sorted(page for page in (SOURCE / "docs").glob("*.md") if page.name != "tutorial.md")]
COMPILE = f"${{CXX:-c++}} -std=c++20 -I{SOURCE} -I/usr/include/eigen3"


class Example(NamedTuple):
    place: str
    code: str
    prints: list[str]


def examples(language, pages=PAGES):
    pattern = f"^```{language}\n(.*?)^```\n(?:\n```text\n(.*?)^```)?"
    return [Example(page.name, code, prints.splitlines())
            for page in pages for code, prints in re.findall(pattern, page.read_text(), re.M | re.S)]


def without_required(schema):
    if isinstance(schema, dict):
        return {key: without_required(value) for key, value in schema.items() if key != "required"}
    return [without_required(each) for each in schema] if isinstance(schema, list) else schema


class ManualExamples(InScratchFolder):
    def run_example(self, script, example):
        printed = self.shell(script)
        for line in example.prints:
            self.assertIn(line, printed, example.place)

    def run_commands(self, pages):
        self.shell(f"ln -s {SOURCE}/examples {SOURCE}/scenarios .")
        self.assertNotEqual(examples("sh", pages), [])
        for example in examples("sh", pages):
            self.run_example(example.code, example)

    def test_commands_of_the_first_pages_run(self):
        self.run_commands(PAGES[:len(PAGES) // 2])

    def test_commands_of_the_last_pages_run(self):
        self.run_commands(PAGES[len(PAGES) // 2:])

    def test_agentspeak_loads(self):
        (self.folder / "baker.asl").write_text("+!make_loaf(Minutes) <- bake(Minutes); +loaf(Minutes). -!make_loaf(_).")
        (self.folder / "tests").mkdir()
        self.assertGreater(len(examples("prolog")), 5)
        for example in examples("prolog"):
            (self.folder / "tests/example.asl").write_text(example.code)
            self.run_example(f"tandem {'test' if '@[test]' in example.code else 'check'} tests/example.asl", example)

    def test_yaml_has_only_a_scenarios_keys_and_types(self):
        validator = jsonschema.Draft7Validator(without_required(json.loads(self.shell("tandem schema"))))
        self.assertGreater(len(examples("yaml")), 10)
        for example in examples("yaml"):
            self.assertEqual([error.message for error in validator.iter_errors(yaml.safe_load(example.code))], [], example.place)

    def test_python_loads(self):
        (example,) = examples("python")
        (self.folder / "example.py").write_text("import tandem\n" + example.code)
        self.shell(f"PYTHONPATH={SOURCE}/python $TANDEM_PYTHON example.py")

    def test_cpp_compiles_and_a_whole_program_runs(self):
        fragments = '#include "tests/manual/surroundings.h"\n'
        for number, example in enumerate(examples("cpp")):
            (self.folder / "example.cc").write_text(example.code)
            if "int main" in example.code:
                core = " ".join(f"{BUILD}/agents/{part}/libtandem_{part}.a" for part in ("plans", "bdi", "runtime", "logic"))
                self.run_example(f"{COMPILE} example.cc {core} && ./a.out", example)
            elif example.code.startswith("#include"):
                self.shell(f"{COMPILE} -fsyntax-only example.cc")
            else:
                result = "Task<>" if re.search("^[^ ].*co_await [^S]", example.code, re.M) else "std::optional<std::string>"
                fragments += f"{result} Fragment{number}() {{\n{example.code}}}\n"
        (self.folder / "fragments.cc").write_text(fragments)
        self.shell(f"{COMPILE} -fsyntax-only fragments.cc")


unittest.main()
