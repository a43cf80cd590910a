"""A circuit's form on a page: to raise a request, amend it, edit it or mend it.

It only turns text into values. Whether those fit is the engine's to say, as on every route.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from ecluse.api.console.approvals import uploads
from ecluse.api.console.approvals.controls import Controls, attached
from ecluse.api.console.visit import Visit
from ecluse.approvals.model.circuits import Circuit
from ecluse.approvals.model.data import Data
from ecluse.approvals.model.fields import ABSENT, Path, is_among, path_of, value_at
from ecluse.approvals.model.form_values import fault_at, form_faults, invalid_data
from ecluse.approvals.model.forms import MAX_LINES, FieldType, FormField
from ecluse.approvals.model.views import Approval
from ecluse.errors import EcluseError, Fault, Invalid
from ecluse.language.faults import worded
from ecluse.language.texts import _

# The name of the buttons that add and remove lines and files, and send nothing on.
LINE_COMMAND = "line"


@dataclass(slots=True)
class Control:
    """One field on the page. Unless it `is_offered`, it keeps the `old` value."""

    field: FormField
    path: Path
    old: Any
    is_offered: bool
    text: str = ""
    options: Mapping[str, str] | None = None
    lines: "Sequence[Line]" = ()
    error: str = ""
    has_focus: bool = False
    is_sample: bool = False  # a file that stands for any, in the circuit editor

    @property
    def name(self) -> str:
        """Its name in the page's form."""
        return _name(self.path)

    @property
    def is_shown(self) -> bool:
        """Whether it, or a field of one of its lines, can be typed in."""
        return self.is_offered or any(one.is_offered for line in self.lines for one in line.cells)

    @property
    def has_value(self) -> bool:
        """Whether the data has a value for it that the visitor may see."""
        return self.old is not ABSENT and self.old is not None

    @property
    def can_grow(self) -> bool:
        """Whether it is a list to which a line can be added."""
        return self.is_offered and len(self.lines) < (self.field.max or MAX_LINES)

    @property
    def file(self) -> dict[str, Any] | None:
        """The file that is attached to it."""
        return attached(self.text)

    @property
    def is_just_attached(self) -> bool:
        """Whether its file is the visitor's upload, and not one that the data had."""
        return not self.is_sample and self.file != self.old


@dataclass(slots=True)
class Line:
    """One line of a list. Unless it is new, it `was` the line with that index in the data."""

    was: int | None
    cells: list[Control]


class RequestForm:
    """The fields of a form with what they hold: what was typed, or else the data's values."""

    def __init__(self, visit: Visit, offered: Collection[str] | None, revision: int) -> None:
        self.controls: list[Control] = []
        self.kinds = Controls(visit)
        self._visit, self._offered, self._is_trial = visit, offered, False
        # What was typed over another revision of the data would undo the change since.
        self.revision = str(revision)
        self._typed = visit.form if visit.form.get("form_revision") == self.revision else None

    @classmethod
    async def of(
        cls,
        visit: Visit,
        source: Circuit | Approval,
        data: Data,
        offered: Collection[str] | None = None,
        is_trial: bool = False,
    ) -> "RequestForm":
        """Return the form of a circuit or a request, with the fields that are `offered`, or all."""
        revision = source.revision if isinstance(source, Approval) else 0
        form, fields = cls(visit, offered, revision), source.form or ()
        form._is_trial = is_trial
        await form.kinds.load(fields, source.computed)
        form.controls = await form._controls(fields, data, (), ())
        return form

    async def read(self) -> Data:
        """Return the data that the form now gives. Raises `Invalid` for text that is no value."""
        faults: list[Fault] = []
        data = await self._read(self.controls, faults)
        if faults:  # The engine will not see this data, so its other faults are shown with these.
            shown = {("data", *one.path) for one in self._every() if one.is_offered}
            others = form_faults([one.field for one in self.controls], data)
            raise invalid_data([*faults, *(one for one in others if one.loc in shown)])
        return data

    def show_refusal(self) -> None:
        """Put each fault of the visit's refusal beside its field."""
        if not (refusal := self._visit.refusal) or not (faults := _faults_of(refusal)):
            return
        by_place = {("data", *one.path): one for one in self._every() if one.is_shown}
        for fault in faults:
            if control := by_place.get(fault.loc):
                control.error = control.error or worded(fault)
        if wrong := [one for one in by_place.values() if one.error]:
            wrong[0].has_focus = True
        if all(fault.loc in by_place for fault in faults):
            self._visit.refusal = Invalid(_("correct the fields that are marked"))

    def _every(self) -> Iterator[Control]:
        for control in self.controls:
            yield control
            yield from (cell for line in control.lines for cell in line.cells)

    async def _controls(
        self, fields: Sequence[FormField], old: Any, at: Path, sent_at: Path | None
    ) -> list[Control]:
        """Return a control for each field, whose values are at the place `at` in the data.

        `sent_at` is their place on the page that was sent, since lines may have moved.
        """
        controls = []
        for one in fields:
            path = (*at, one.name)
            is_offered = self._offered is None or is_among(path, self._offered)
            control = Control(one, path, value_at(old, (one.name,)), is_offered)
            if one.type is FieldType.LIST:
                control.lines = await self._lines(control)
            elif is_offered and one.type is FieldType.FILE:
                await self._attach(control, sent_at)
            elif is_offered:
                control.text, control.options = (
                    await self._text(control, sent_at),
                    self.kinds.options(one),
                )
            controls.append(control)
        return controls

    async def _attach(self, control: Control, sent_at: Path | None) -> None:
        """Give a file's control the file that was just sent, or else the one that it had."""
        if self._is_trial:
            control.text, control.is_sample = uploads.sample(), True
        elif self._visit.form.get(LINE_COMMAND) != f"detach {control.name}":
            if self._typed and sent_at is not None:
                name = _name((*sent_at, control.field.name))
                control.error = await uploads.receive(self._visit, name)
            control.text = await self._text(control, sent_at)

    async def _text(self, control: Control, sent_at: Path | None) -> str:
        if self._typed and sent_at is not None:
            name = _name((*sent_at, control.field.name))
            if name in self._typed:
                return self._typed[name]
        if control.old is ABSENT:
            return self.kinds.default(control.field)
        return await self.kinds.text(control.field, control.old)

    async def _lines(self, control: Control) -> list[Line]:
        sources, lines = self._line_sources(control), list[Line]()
        for index, (was, sent) in enumerate(sources):
            old = ABSENT if was is None else value_at(control.old, (was,))
            sent_at = None if sent is None else (*control.path, sent)
            fields, at = control.field.fields or (), (*control.path, index)
            lines.append(Line(was, await self._controls(fields, old, at, sent_at)))
        if lines and self._visit.form.get(LINE_COMMAND) == f"add {control.name}":
            lines[-1].cells[0].has_focus = True
        return lines

    def _line_sources(self, control: Control) -> list[tuple[int | None, int | None]]:
        """Return for each line its index in the data, and on the page that was sent."""
        count = len(control.old) if isinstance(control.old, list) else 0
        if not (self._typed and control.is_offered and control.name in self._typed):
            if not count and control.is_offered and control.field.required:
                return [(None, None)] * int(control.field.min or 1)
            return [(index, index) for index in range(count)]
        # A list's own field says which of the data's lines each one was, or has a dash.
        marks = self._typed[control.name].split()[: MAX_LINES + 1]
        indices = {str(index): index for index in range(count)}
        command = self._typed.get(LINE_COMMAND)
        sources: list[tuple[int | None, int | None]] = [
            (indices.get(mark), sent)
            for sent, mark in enumerate(marks)
            if command != f"remove {control.name}.{sent}"
        ]
        return [*sources, (None, None)] if command == f"add {control.name}" else sources

    async def _read(self, controls: Sequence[Control], faults: list[Fault]) -> Data:
        values = {one.field.name: await self._value(one, faults) for one in controls}
        return {name: value for name, value in values.items() if value is not ABSENT}

    async def _value(self, control: Control, faults: list[Fault]) -> Any:
        if control.error:  # Its file was refused.
            faults.append(fault_at(control.path, "unreadable", control.error))
        if not control.is_shown or await self._is_unchanged(control):
            return control.old
        if control.lines:
            return [await self._line(control, line, faults) for line in control.lines]
        if not control.text.strip():  # An approver's edit keeps a field that is left out.
            return ABSENT if control.old is ABSENT else None
        try:
            return await self.kinds.value(control.field, control.text)
        except Invalid as error:
            faults.append(fault_at(control.path, "unreadable", str(error)))
            return ABSENT

    async def _line(self, control: Control, line: Line, faults: list[Fault]) -> Data | None:
        is_hidden = line.was is not None and value_at(control.old, (line.was,)) is None
        return None if is_hidden else await self._read(line.cells, faults)

    async def _is_unchanged(self, control: Control) -> bool:
        """A value that was left alone stays as it is, unless the form no longer takes it."""
        field, old = control.field, control.old
        if field.type is FieldType.LIST:
            return old == [] and not control.lines
        if old is ABSENT or any(form_faults([field], {field.name: old})):
            return False
        return control.text.splitlines() == (await self.kinds.text(field, old)).splitlines()


def _faults_of(refusal: EcluseError) -> list[Fault]:
    """Return a refusal's faults, be they its own or those that a stored reason holds."""
    values = refusal.details.get("reason", {}).get("values", {})
    if refusal.code in ("unknown_person", "unknown_department") and "field" in values:
        return [fault_at(path_of(values["field"]), refusal.code, "")]
    stored = (Fault(message="", **fields) for fields in values.get("faults", ()))
    faults = [*refusal.faults, *(replace(one, loc=tuple(one.loc)) for one in stored)]
    return [_at_its_field(one) for one in faults]


def _at_its_field(fault: Fault) -> Fault:
    """A step that lacks a field of the data names it in the fault's values."""
    if fault.type == "missing_field":
        return fault_at(path_of(fault.values["field"]), "missing", "")
    return fault


def _name(path: Path) -> str:
    return "data/" + ".".join(map(str, path))
