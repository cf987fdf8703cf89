"""The table of layers in docs/architecture.md, against what CMake links and what the sources include."""

import re
import unittest

from project import BUILD, SOURCE


def closure(graph):
    reached = {folder: {folder, *links} for folder, links in graph.items()}
    for middle in reached:
        for links in reached.values():
            if middle in links:
                links |= reached[middle]
    return reached


def documented():
    layers = (SOURCE / "docs/architecture.md").read_text().partition("## Layers")[2].partition("\n## ")[0]
    rows = [line.split("|") for line in layers.splitlines() if line.startswith("| `")]
    folders = [row[1].strip(" `") for row in rows]

    def folder_called(name):
        (folder,) = [name] if name in folders else [each for each in folders if each.endswith("/" + name)]
        return folder

    return {folder: set(map(folder_called, re.findall("`(.+?)`", row[3]))) for folder, row in zip(folders, rows)}


class Architecture(unittest.TestCase):
    maxDiff = None

    def test_its_table_is_the_link_graph(self):
        linked = {}
        for line in (BUILD / "links.txt").read_text().splitlines():
            folder, other, _, _ = line.split()
            linked.setdefault(folder, set()).add(other)
        self.assertEqual(closure(documented()), closure(linked))

    def test_a_folder_includes_only_what_it_links(self):
        allowed = closure(documented())

        def folder_of(path):
            return max((folder for folder in allowed if path.startswith(folder + "/")), key=len)

        strays = set()
        for top in ("agents", "arms", "common", "scenarios/launcher", "sim", "vision"):
            for file in [*(SOURCE / top).rglob("*.h"), *(SOURCE / top).rglob("*.cc")]:
                path = str(file.relative_to(SOURCE))
                for header in re.findall('^#include "(.+)"', file.read_text(), re.M):
                    if folder_of(header) not in allowed[folder_of(path)]:
                        strays.add(f"{path} includes {header}")
        self.assertEqual(strays, set())


unittest.main()
