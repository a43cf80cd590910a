import json

import pytest

from ecluse import Invalid, Pipeline, StageHandler
from ecluse.pipelines.definition.yaml_pipeline import json_schema
from tests.servers import ROOT

FILE = """\
server: {port: "${UNSET_ELSEWHERE}", tagged: !custom 1}
shop:
  pipeline:
    name: orders
    description: ${WHERE:http://host:80/${PATH_PART:a}}
    stages:
      - name: no
        worker: same
        order: "20"
        <<: &limits {concurrency: '4', timeout-seconds: 1.5}
      - name: 010
        worker: same
        enabled: ${FLAG:false}
        order: 10
        <<: *limits
        maxRetries: 5
        backoff: {initial: 0.2}
        aliases: [ten]
      - name: early
      - name: off
"""


class Early(StageHandler):
    order = 1
    description = "Goes first"

    def process(self, value):
        return value


class Off(Early):
    def enabled(self):
        return False


HANDLERS = {"same": lambda value: value, "early": Early(), "off": Off()}


@pytest.fixture
def load(tmp_path):
    def load(content=FILE, root="shop.pipeline"):
        path = tmp_path / "application.yml"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return Pipeline.from_yaml(path, handlers=HANDLERS, root=root)

    return load


@pytest.mark.parametrize(
    "content",
    [
        FILE,
        "\ufeff" + FILE.replace("\n", "\r\n"),
        FILE.encode("utf-16"),
        f"---\n{FILE}---\nother: document\n",
    ],
    ids=["clean", "bom-crlf", "utf-16", "several-documents"],
)
def test_a_file_gives_the_pipeline_that_its_writer_meant(load, content):
    pipeline = load(content)
    assert (pipeline.name, pipeline.description) == ("orders", "http://host:80/a")
    assert [stage.name for stage in pipeline.enabled_stages] == ["early", "no"]
    assert pipeline.enabled_stages[0].description == "Goes first"
    options = pipeline.find("ten").options
    assert (options.concurrency, options.timeout, options.max_attempts) == (4, 1.5, 5)
    assert pipeline.run(1).output == 1


@pytest.mark.parametrize(("value", "enabled"), [("False", False), ("TRUE", True), ("0", False)])
def test_a_variable_switches_a_stage(load, monkeypatch, value, enabled):
    monkeypatch.setenv("FLAG", value)
    assert load().find("010").enabled is enabled


def test_a_variable_is_never_parsed(load, monkeypatch):
    monkeypatch.setenv("WHERE", "a: [b, ${FLAG}] # c")
    assert load().description == "a: [b, ${FLAG}] # c"


def test_the_root_may_be_left_out_when_there_is_one_pipeline(load):
    assert load(root=None).name == "orders"


def test_a_disabled_pipeline_does_not_run(load):
    with pytest.raises(Invalid, match="disabled"):
        load(FILE.replace("name: orders", "name: orders\n    enabled: no")).run(1)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        (
            "maxRetries",
            "max-retrys",
            "stages[1]: unknown key 'max-retrys'; did you mean 'max-retries'",
        ),
        ("${FLAG:false}", "${FLAG}", "stages[1].enabled: FLAG is not set; set it"),
        ("${FLAG:false}", "${FLAG:maybe}", "stages[1].enabled: Input should be a valid boolean"),
        ("${FLAG:false}", "${FLAG", "never closed"),
        (
            "worker: same",
            "worker: sme",
            "stages[0].worker: no handler is named 'sme'; did you mean",
        ),
        ("order: 10", "order: 10\n        order: 11", "order: given again on line 15"),
        ("order: 10", "circuit:", "stages[1].circuit: String should have at least 1"),
        ("order: 10", "max-attempts: 2", "max-retries is given twice"),
        ("  pipeline:", "  pipelin:", "did you mean 'shop.pipelin'"),
        ("name: orders", "name: [orders", "line 4"),
    ],
)
def test_an_error_names_the_file_the_key_and_the_fix(load, old, new, words):
    with pytest.raises(Invalid) as refusal:
        load(FILE.replace(old, new, 1))
    assert "application.yml: " in str(refusal.value)
    assert words in str(refusal.value)


def test_the_published_schema_is_the_model_s():
    assert json.loads((ROOT / "docs/pipeline.schema.json").read_text()) == json_schema()
