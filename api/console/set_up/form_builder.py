"""A circuit's form and computed fields, as the text of the editor's fields, and back."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from ecluse.api.console.data import as_typed, label, typed_number
from ecluse.api.console.set_up.drafts import Node, joined, split
from ecluse.api.console.wording import within
from ecluse.approvals.model.circuits import Circuit
from ecluse.approvals.model.forms import (
    Caption,
    Choice,
    Computed,
    FieldType,
    FormField,
    RoleHolders,
    Translations,
    check_distinct,
)
from ecluse.errors import Invalid, checked
from ecluse.language.texts import _, language

_NUMBERS: dict[str, tuple[str, ...]] = {
    FieldType.NUMBER: ("min", "max", "decimals"),
    FieldType.LIST: ("min", "max"),
}
_CONDITION_KINDS: dict[str, str] = {FieldType.NUMBER: "number", FieldType.YES_NO: "boolean"}


@dataclass(frozen=True, slots=True)
class Offer:
    """A field of the draft, as a list offers it wherever a field is to be named."""

    path: str
    label: str
    type: str
    is_computed: bool = False

    @property
    def is_in_lines(self) -> bool:
        """Whether it has a value for each line of a list."""
        return "*" in self.path


def draft_of(circuit: Circuit) -> dict[str, Any]:
    """Return the part of a draft that gives this circuit's form, computed fields and starters."""
    starters = circuit.started_by
    role = starters.role if isinstance(starters, RoleHolders) else ""
    return {
        "form": [*map(_field_texts, circuit.form or ())],
        "computed": [_computed_texts(name, rule) for name, rule in circuit.computed.items()],
        "started_by": "role" if role else starters or "",
        "starter_role": role,
    }


def _field_texts(field: FormField) -> Node:
    node = Node(name=field.name, type=field.type.value, is_optional=not field.required)
    node.update(_caption_texts("label", field.label) | _caption_texts("hint", field.hint))
    node.update({name: as_typed(getattr(field, name)) for name in _NUMBERS[FieldType.NUMBER]})
    node["choices"] = "\n".join(map(_choice_text, field.choices or ()))
    node["fields"] = [*map(_field_texts, field.fields or ())]
    return node


def _caption_texts(name: str, caption: Caption | None) -> dict[str, str]:
    if isinstance(caption, Translations):
        return {name: caption.en, f"{name}_fr": caption.fr}
    return {name: caption or ""}


def _choice_text(choice: str | Choice) -> str:
    if isinstance(choice, str):
        return joined([choice])
    return joined([choice.value, *_caption_texts("label", choice.label).values()])


def _computed_texts(name: str, rule: Computed) -> Node:
    first, last = rule.working_days or ("", "")
    node = Node(name=name, kind="sum" if rule.sum else "working_days", first=first, last=last)
    node.update(_caption_texts("label", rule.label), sum=rule.sum, currency_from=rule.currency_from)
    return node


def complete(draft: Node) -> None:
    """Fill in what follows from the rest: a field's name, and what a condition compares."""
    columns = (one for top in draft["form"] for one in top["fields"])
    for node in (*draft["form"], *columns, *draft["computed"]):
        node["name"] = node["name"] or _name_from(node["label"])
    types = {one.path: one.type for one in offers(draft)}
    reviews = (one for step in draft["steps"] for one in (step, *step["all_of"]))
    for row in (row for review in reviews for row in review["when"] if row["field"] in types):
        row["kind"] = _CONDITION_KINDS.get(types[row["field"]], "text")


def _name_from(text: str) -> str:
    """Return a name for a label: `cout_total` for Coût total."""
    unaccented = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()
    return "_".join(re.findall("[a-z0-9]+", unaccented.lower())).lstrip("0123456789_")[:64]


def offers(draft: Node) -> list[Offer]:
    """Return the fields that the draft has so far, whether or not they can work yet."""
    computed = (
        Offer(one["name"], _label(one), FieldType.NUMBER, is_computed=True)
        for one in draft["computed"]
        if one["name"] and draft["form"]
    )
    return [*_form_offers(draft["form"], None), *computed]


def _form_offers(nodes: list[Node], lines: Offer | None) -> Iterator[Offer]:
    for node in filter(lambda one: one["name"], nodes):
        if lines:
            yield Offer(
                f"{lines.path}.*.{node['name']}", f"{lines.label} · {_label(node)}", node["type"]
            )
            continue
        yield (offer := Offer(node["name"], _label(node), node["type"]))
        yield from _form_offers(node["fields"] if node["type"] == FieldType.LIST else [], offer)


def _label(node: Node) -> str:
    in_french = node["label_fr"] if language.get() == "fr" else ""
    return str(in_french or node["label"] or label(node["name"]))


def data_rules_of(draft: Node) -> dict[str, Any]:
    """Return a circuit's `form`, `computed`, `title` and `started_by`, or raise `Invalid`."""
    form, computed = _fields(draft["form"]), {}
    for number, node in enumerate(draft["computed"], 1):
        with within(_("Computed field {number}", number=number)):
            if not node["name"] or node["name"] in computed:
                raise Invalid(_("give it a name that no other field has"))
            computed[node["name"]] = _computed(node)
    starters = draft["started_by"] or None
    if starters == "role":
        with within(_("Who may raise it")):
            starters = checked(RoleHolders, {"role": draft["starter_role"]})
    rest = {"title": draft["title"] or None, "started_by": starters}
    return {"form": form or None, "computed": computed, **rest}


def form_so_far(draft: Node) -> Circuit | None:
    """Return a circuit that has only the draft's form, to show it, unless it cannot be shown."""
    with suppress(Invalid, ValueError):
        rules = data_rules_of(draft)
        check_distinct([one.name for one in rules["form"] or ()])
        return Circuit.model_construct(**rules) if rules["form"] else None
    return None


def _fields(nodes: list[Node], is_top: bool = True) -> list[FormField]:
    fields = []
    for number, node in enumerate(nodes, 1):
        with within(_label(node) or _("Field {number}", number=number)):
            fields.append(checked(FormField, _field(node, is_top)))
    return fields


def _field(node: Node, is_top: bool) -> dict[str, Any]:
    field = {"name": node["name"], "type": node["type"], "required": not node["is_optional"]}
    field |= {name: _caption(node[name], node[f"{name}_fr"]) for name in ("label", "hint")}
    field |= {
        name: typed_number(node[name]) for name in _NUMBERS.get(node["type"], ()) if node[name]
    }
    if node["type"] == FieldType.CHOICE:
        field["choices"] = [_choice(line) for line in node["choices"].splitlines() if line.strip()]
    if node["type"] == FieldType.LIST and is_top:
        field["fields"] = _fields(node["fields"], is_top=False)
    return field


def _caption(text: str, french: str = "") -> str | dict[str, str] | None:
    return {"en": text, "fr": french} if text and french else text or french or None


def _choice(line: str) -> str | dict[str, Any]:
    value, *labels = split(line.strip())
    if labels[2:]:
        raise Invalid(_("write one choice on each line"))
    return {"value": value, "label": _caption(*labels)} if any(labels) else value


def _computed(node: Node) -> Computed:
    rule: dict[str, Any] = {"label": _caption(node["label"], node["label_fr"])}
    if node["kind"] == "working_days":
        rule["working_days"] = (
            [node["first"], node["last"]] if node["first"] and node["last"] else None
        )
    else:
        rule |= {name: node[name] or None for name in ("sum", "currency_from")}
    return checked(Computed, rule)
