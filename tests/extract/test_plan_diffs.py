import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.extract import extract_facts
from bot.values.facts import Change

REPLACED = """\
  # demo_cache.this must be replaced
-/+ resource "demo_cache" "this" {
      ~ id       = "/a/b" -> (known after apply)
      - zones    = ["1"] -> null
      + tier     = "basic"
        name     = "web"
      ~ family   = "c" -> "C" # forces replacement
    }
"""
UNTIL_0_11 = """\
-/+ module.auth.demo_function.main (new resource required)
    id:                  "a" => <computed>
    vpc_config.#:        "0" => "1" (forces new resource)
    vpc_config.0.vpc_id: "" => "v"
"""
CREATED = """\
  # demo_cache.this will be created
  + resource "demo_cache" "this" {
      + tier = "basic"
    }
"""


def changes(text):
    return extract_facts(f"Title\n{text}").changes


@pytest.mark.parametrize("margin", ["", "> ", "2025-01-02T03:04:05Z "])
def test_a_replacement_names_its_cause_first(margin):
    assert changes("".join(margin + line for line in REPLACED.splitlines(True))) == (
        Change("demo_cache", "family", replaces=True),
        Change("demo_cache", "zones"),
        Change("demo_cache", "tier"),
    )


def test_a_plan_of_terraform_0_11():
    assert changes(UNTIL_0_11) == (
        Change("demo_function", "vpc_config", replaces=True),
        Change("demo_function", "vpc_id"),
    )


@pytest.mark.parametrize(
    "text", [CREATED, "- tier: basic\n- name = web", "tags = { for k in var.a : k => k }"]
)
def test_a_new_resource_a_list_and_a_configuration_change_nothing(text):
    assert changes(text) == ()


@given(st.permutations((REPLACED + UNTIL_0_11 + CREATED).splitlines()))
def test_in_any_order_of_lines_exactly_the_marked_attributes_force_replacement(lines):
    forcing = {change.attribute for change in changes("\n".join(lines)) if change.replaces}
    assert forcing == {"family", "vpc_config"}
