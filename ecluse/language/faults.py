"""What models and stores say to a program, in the words of a form and the reader's language."""

import re

from ecluse.language.texts import N_, _

# A message may quote what was typed, and the patterns are slow on a long one.
_LONGEST = 1000
# By a pattern for the beginning of each.
_FAULTS = {
    "Field required|.* at least 1 (character|item)|.* valid string": N_("this is needed"),
    r".* at most (?P<most>\d+) characters": N_("write {most} characters at most"),
    ".* valid integer": N_("write a whole number"),
    r".* greater than or equal to (?P<least>\d+)": N_("it must be {least} or more"),
    r".* less than or equal to (?P<most>\d+)$": N_("it must be {most} or less"),
    ".* should match pattern": N_("use only letters, digits, dashes and underscores"),
    ".* valid date": N_("give a date, such as 2030-12-24"),
    "is not one e-mail address": N_("write one address, such as ana@example.com"),
    "invalid timezone": N_("choose one from the list, such as Europe/Paris"),
    "no public holidays": N_("write a country's code, such as FR or DE-BY"),
    ".* needs a 'role'": N_("name the role"),
    ".* needs either 'user'": N_("name either the person, or the field that holds them"),
    "'escalate.after' must be shorter": N_("the escalation must come before the deadline"),
    r"a quorum of \d+ needs a role": N_("only a role can give several approvals"),
    "a notify_only step": N_(
        "a step that only informs has no deadline, reminder, escalation or quorum"
    ),
    "nobody decides a notify_only": N_("a step that only informs has no chain, reviews or edits"),
    ".* is editable, so it cannot be hidden": N_("a field cannot be both hidden and editable"),
    "two of its reviews": N_("two of its reviews have the same name, or the same person"),
    ".* compares numbers": N_("only numbers can be larger or smaller"),
    "a MANAGER_CHAIN that can be passed": N_(
        "a chain of managers cannot be optional or skipped; give it a condition instead"
    ),
    "give 'due_in' or": N_("give one deadline, not two"),
    r"step (?P<step>\d+) .* depends on (?P<field>.*), which step (?P<hider>\d+) hides": N_(
        "step {step} depends on {field}, so step {hider} cannot hide it"
    ),
    "a number has at most 15 digits": N_("a number has at most 15 digits here"),
    "holds a NUL": N_("remove its NUL character"),
    r"q: search for (?P<most>\d+) words": N_("search for {most} words at most"),
    "Input should be '.*' or '": N_("this is not one of its choices"),
    "unknown query parameter|the query gives": N_("this address is wrong; follow a link instead"),
    "after: ": N_("this page of the list no longer exists; go back to the first"),
    r"a person has at most (?P<most>\d+) absences": N_(
        "a person has at most {most} absences; remove one first"
    ),
    # A request's data
    r"data\.(?P<field>.*) is missing, and": N_("the data has no field {field}"),
    r"data\.(?P<field>.*) is .*, but (the condition .* needs|a signing limit .*) a number": N_(
        "the field {field} must hold a number"
    ),
    r"data\.(?P<field>.*) is .*, but": N_("the field {field} holds the wrong kind of value"),
    # JSON
    r"not valid JSON: .*: line (?P<line>\d+) column (?P<column>\d+)": N_(
        "this is not valid JSON; look at line {line}, column {column}"
    ),
    "not valid JSON": N_("this is not valid JSON"),
    "the JSON is nested": N_("the JSON is nested too deeply"),
    "payload: a mask stands": N_("leave each masked secret where it was shown, or type its value"),
    ".* valid (number|decimal)": N_("write a number"),
    r".* greater than (?P<least>[\d.]+)$": N_("it must be more than {least}"),
    ".* valid boolean": N_("write true or false"),
    ".* (an object|valid dictionary)": N_("write an object, between braces"),
    ".* valid (list|array)": N_("write a list, between brackets"),
    # An import
    r"did you mean (?P<name>.*)\?": N_("did you mean {name}?"),
    "the choices are (?P<names>.*)": N_("the choices are {names}"),
    "(?P<id>.*), the manager of (?P<of>.*), is not in": N_(
        "{id}, the manager of {of}, is not in the directory"
    ),
    "(?P<id>.*), the head of (?P<of>.*), is not in": N_(
        "{id}, the head of {of}, is not in the directory"
    ),
    "department (?P<id>.*) is not in": N_(
        "department {id} is not in the directory, so it has no head"
    ),
    "(?P<id>.*) was erased, so stays": N_(
        "{id} was erased, so stays inactive with no name or e-mail"
    ),
    "the .* of (?P<of>.*) is (?P<name>.*), who may be any of (?P<ids>.*);": N_(
        "{name}, who is named for {of}, may be any of {ids}; give an id"
    ),
    "no person is listed": N_("no person is listed, so everyone would become inactive"),
    ".*no calendar is named (?P<name>.*);": N_("there is no calendar named {name}"),
}


def in_plain_words(message: str) -> str:
    """One that has no plainer words stays as it is."""
    for pattern, plain in _FAULTS.items():
        if found := re.match(pattern, message[:_LONGEST]):
            return _(plain, **found.groupdict())
    return message
