"""Holds this build to what each release wrote and offered. README.md lists the samples."""

import csv
import json
import re
import shutil
import unittest
from pathlib import Path

from project import BUILD, InScratchFolder


def keys_of(value, path=""):
    """The dotted path of each key in a JSON value, with nothing for the items of a list."""
    if isinstance(value, list):
        return {key for item in value for key in keys_of(item, path)}
    if not isinstance(value, dict):
        return set()
    return {key for name, inner in value.items() for key in {path + name, *keys_of(inner, f"{path}{name}.")}}


def schema_keys(schema, path=""):
    if not isinstance(schema, dict):
        return set()
    keys = set()
    for name, inner in schema.get("properties", {}).items():
        keys |= {path + name, *schema_keys(inner, f"{path}{name}.")}
    for inner in (schema.get("additionalProperties"), schema.get("items"), *schema.get("anyOf", [])):
        keys |= schema_keys(inner, path)
    return keys


class FirstRelease(InScratchFolder):
    def setUp(self):
        super().setUp()
        shutil.copytree(Path(__file__).parent / "0.1", self.folder, dirs_exist_ok=True)

    def read(self, name):
        return json.loads((self.folder / name).read_text())

    def names(self):
        self.shell(f"cmake --install {BUILD} --prefix prefix")
        headers = self.folder / "prefix/include/tandem"
        return {
            "flags": {f"{command} {flag}" for command, usage in self.help_of_each_command().items()
                      for flag in re.findall("^  (?:-h,)?(--[a-z-]+)", usage, re.M)},
            "actions": set(re.findall(r"^\| `([\w.]+)", self.shell("tandem actions"), re.M)),
            "keys": schema_keys(json.loads(self.shell("tandem schema"))),
            "headers": {str(file.relative_to(headers)) for file in headers.rglob("*.h")},
        }

    def test_its_names_are_all_still_there(self):
        present = self.names()
        for kind, names in self.read("names.json").items():
            self.assertEqual(set(names) - present[kind], set())

    def test_its_scenario_runs_and_reports_under_the_same_keys(self):
        self.assertEqual(self.shell("tandem run cell --report report.json 2> /dev/null"),
                         (self.folder / "cell/output.txt").read_text())
        self.assertEqual(keys_of(self.read("stored/report.json")) - keys_of(self.read("report.json")), set())

    def test_its_programs_build_against_the_installed_headers_and_run(self):
        self.shell(f"""cmake --install {BUILD} --prefix prefix
                       cmake -S program -B program/build -G Ninja -DCMAKE_PREFIX_PATH=$PWD/prefix
                       cmake --build program/build""")
        printed = self.shell("""cd program; build/alone
                                for project in room.mas2j count.jcm; do tandem run $project --speed max 2> /dev/null; done""")
        self.assertEqual(printed, "listener: count(2)\nlistener: count(4)\n[porter] open 4000\n[teller] 5\n")

    def test_the_hub_takes_its_bytes_and_answers_with_the_same_fields(self):
        self.assertIn("[host] soup[hot,2]\n", self.shell("tandem run wire --set restarts=0"))

    def test_its_recording_replays(self):
        self.shell("""tandem view stored/recording.db --at 0 --screenshot first.png
                      tandem view stored/recording.db --screenshot last.png
                      ! cmp first.png last.png""")

    def test_its_sweep_opens_with_every_column_of_every_row(self):
        self.shell("tandem merge stored/sweep --out merged")
        stored, merged = (list(csv.DictReader((self.folder / name / "results.csv").read_text().splitlines()))
                          for name in ("stored/sweep", "merged"))
        self.assertEqual([{column: row[column] for column in stored[0]} for row in merged], stored)

    def test_its_calibrations_guide_an_arm_whose_camera_is_out_of_place(self):
        self.shell("tandem run stored/overhead-cell.yaml; tandem run stored/wrist-cell.yaml")
        self.shell("tandem run stored/overhead-cell.yaml --set cameras.overhead.calibration=stored/wrist.yaml", status=2)

    def test_its_marks_move_a_place(self):
        self.shell("tandem run stored/marked --pieces 1 --report report.json")
        (bin,) = [each for each in self.read("report.json")["bins"] if each["name"] == "rejects"]
        self.assertAlmostEqual(bin["min"][0], 0.50, delta=0.002)
        self.assertAlmostEqual(bin["max"][1], 0.42, delta=0.002)

    def test_its_keys_admit_an_agent(self):
        self.assertIn("[far] here", self.shell("""
            cd stored/keys; chmod -R go= .
            tandem run far.yaml --listen 127.0.0.1:0 --keys . 2> log &
            until address=$(grep -om1 '127.0.0.1:[0-9]*' log); do kill -0 $!; sleep 0.1; done
            tandem join "$address" far
            wait $!"""))


if __name__ == "__main__":
    unittest.main()
