"""What HR systems, Google Workspace and Entra call their columns, in English and in French."""

from collections.abc import Mapping

from ecluse.errors import Invalid
from ecluse.files.tables import Table, plain
from ecluse.language.faults import suggestion
from ecluse.language.texts import _

# Each field's headings, in their plain form. Where a file has several, the earliest here is used.
HEADINGS = {
    "id": "id employeeid empid userid personid workerid staffid associateid employeenumber "
    "employeeno empno employeecode personnumber personnelnumber staffnumber matricule "
    "identifiant objectid userprincipalname",
    "name": "name fullname displayname employeename legalname worker nomcomplet nomprenom "
    "prenomnom nometprenom",
    "first_name": "firstname givenname legalfirstname prenom",
    "last_name": "lastname surname familyname legallastname nomdefamille nom",
    "email": "email workemail emailaddress primaryemail primaryworkemail emailwork businessemail "
    "mail courriel adresseemail adressemail emailprofessionnel userprincipalname",
    "manager": "managerid supervisorid manageremployeeid supervisoreid reportstoassociateid "
    "matriculeresponsable matriculemanager manageremail managersemail supervisoremail "
    "emailresponsable emailduresponsable emailmanager manager reportsto reportingto supervisor "
    "linemanager responsable responsablehierarchique",
    "department": "departmentid deptid departmentcode codeservice department dept "
    "homedepartment service departement",
    "department_name": "departmentname nomduservice libelleservice",
    "head": "headid departmentheadid head departmenthead chefdeservice responsableduservice",
    "roles": "roles role",
    "language": "language preferredlanguage langue",
    "calendar": "calendar calendrier",
    "active": "active isactive enabled accountenabled status employmentstatus employeestatus "
    "workerstatus activestatus positionstatus accountstatus userstatus actif statut etat",
    "inactive": "inactive suspended disabled accountdisabled archived terminated termd "
    "blocksignin blockcredential inactif suspendu desactive",
    "left_on": "terminationdate dateoftermination termdate leavingdate exitdate lastdayofwork "
    "employmentenddate datedesortie datededepart datesortie",
}
# Any one column may say that someone has left, so all of these are read.
STATUS_FIELDS = ("active", "inactive", "left_on")
# A field that begins so is one of a person's attributes. Only the user can name its column.
ATTRIBUTE = "attributes."


class Headings:
    """Finds each field's columns. `named` has the user's field, or nothing, for some headings."""

    def __init__(self, named: Mapping[str, str]) -> None:
        for field in filter(None, named.values()):
            if field not in HEADINGS and not field.startswith(ATTRIBUTE):
                fix = suggestion(field, [*HEADINGS, f"{ATTRIBUTE}NAME"])
                raise Invalid(_("--column: {field!r} is no field; {fix}", field=field, fix=fix))
        self.named = {plain(heading): field for heading, field in named.items()}
        fields = (*HEADINGS, *filter(None, named.values()))
        self._by_field = {field: self._headings_of(field) for field in fields}
        self.known = {heading for headings in self._by_field.values() for heading in headings}

    def columns(self, table: Table) -> dict[str, list[int]]:
        """By field, the columns that are read for it."""
        names, found = [plain(heading) for heading in table.header], dict[str, list[int]]()
        for field, headings in self._by_field.items():
            present = [heading for heading in headings if heading in names]
            if used := present if field in STATUS_FIELDS else present[:1]:
                found[field] = [names.index(heading) for heading in used]
        for index in (index for indexes in found.values() for index in indexes):
            if names.count(names[index]) > 1:
                heading = table.header[index]
                raise Invalid(
                    _("two columns are headed {heading!r}; rename or remove one", heading=heading)
                )
        return found

    def _headings_of(self, field: str) -> list[str]:
        # Where people have no other id, their address serves as both.
        free = ("id",) if field == "email" else ()
        known = HEADINGS.get(field, "").split()
        usual = [h for h in known if h not in self.named or self.named[h] in free]
        return [heading for heading, its in self.named.items() if its == field] + usual
