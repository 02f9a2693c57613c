import io
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

ROOT = Path(__file__).parents[2]
EXAMPLES_FILE = ROOT / "tests/examples/odds.json"
EXAMPLES = json.loads(EXAMPLES_FILE.read_text(encoding="utf-8"))


def odds(file):
    return json.loads(
        call_command("odds", str(file), stdout=(out := io.StringIO())) or out.getvalue()
    )


def assert_same(answer, example):
    for key, expected in example["answer"].items():
        assert answer[key] == pytest.approx(expected, abs=1e-9)


def test_the_examples_are_reproduced():
    for answer, example in zip(odds(EXAMPLES_FILE), EXAMPLES, strict=True):
        assert_same(answer, example)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_question_is_read_as_editors_save_it(tmp_path, encoding):
    file = tmp_path / "question.json"
    file.write_text(json.dumps(EXAMPLES[0]["question"]), encoding=encoding)
    assert_same(odds(file), EXAMPLES[0])


@pytest.mark.slow
def test_standard_input_is_answered_with_no_database(tmp_path):
    done = subprocess.run(
        [sys.executable, "manage.py", "odds", "-"],
        cwd=ROOT,
        env=os.environ
        | {"MAGRANAX_DATA_DIR": str(tmp_path), "DJANGO_SETTINGS_MODULE": "magranax.settings"},
        input=json.dumps(EXAMPLES[1]["question"]).encode(),
        capture_output=True,
        check=True,
    )
    assert_same(json.loads(done.stdout), EXAMPLES[1])
    assert not list(tmp_path.glob("*.sqlite*"))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b'{"ruleset": \n', "is not JSON: Expecting value: line 2"),
        (b'{"about": "caf\xe9"}', "is not UTF-8"),
        (b"[" * 100_000, "nested too deeply"),
        (b" " * 1_000_001, "larger than the limit"),
        (b"7", "question: must be an object"),
        (b'[{"ruleset": "eragorn"}]', "question 1: weapons: is missing"),
        (None, "cannot be read"),
        (b"\n", "is empty"),
        (b'{"weapons": [], "weapons": []}', "“weapons” is given 2 times"),
    ],
    ids=range(9),
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, content, message):
    file = tmp_path / "question.json"
    if content:
        file.write_bytes(content)
    with pytest.raises(CommandError, match=message):
        odds(file)
