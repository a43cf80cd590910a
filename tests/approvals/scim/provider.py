"""An identity provider's side of SCIM, with short ways to write its requests."""

from urllib.parse import quote

import httpx

from ecluse.auth.keys import Scope

USER = "urn:ietf:params:scim:schemas:core:2.0:User"
GROUP = "urn:ietf:params:scim:schemas:core:2.0:Group"
ENTERPRISE = "urn:ietf:params:scim:schemas:extension:enterprise:2.0:User"
PATCH = "urn:ietf:params:scim:api:messages:2.0:PatchOp"


def user(user_name, email=None, job=None, **more):
    emails = {"emails": [{"type": "work", "value": email}]} if email else {}
    extension = {ENTERPRISE: job} if job else {}
    return {"schemas": [USER, *extension], "userName": user_name, **emails, **extension, **more}


def group(name, *members):
    return {"schemas": [GROUP], "displayName": name, "members": listed(*members)}


def listed(*members):
    return [{"value": id} for id in members]


def op(kind, path=None, value=None):
    given = {"op": kind, "path": path, "value": value}
    return {name: one for name, one in given.items() if one is not None}


class Provider(httpx.Client):
    def __init__(self, site, tenant, *scopes):
        headers = {
            "Authorization": f"Bearer {site.key(Scope.SCIM, *scopes, tenant=tenant)}",
            "Content-Type": "application/scim+json; charset=utf-8",
        }
        url = site.settings["ECLUSE_URL"] + "/scim/v2"
        super().__init__(base_url=url, headers=headers, timeout=60)

    def answer(self, method, path, body=None, status=200, **query):
        """The JSON of an answer that must have this status."""
        answer = self.request(method, quote(path), json=body, params=query)
        assert answer.status_code == status, answer.text
        assert status == 204 or answer.headers["content-type"] == "application/scim+json"
        return answer.json() if answer.content else None

    def add(self, resource):
        path = "/Groups" if GROUP in resource["schemas"] else "/Users"
        return self.answer("POST", path, resource, 201)["id"]

    def change(self, path, *operations, status=None):
        body = {"schemas": [PATCH], "Operations": operations}
        return self.answer("PATCH", path, body, status or (204 if "/Groups" in path else 200))

    def find(self, path, filter, **query):
        return [one["id"] for one in self.answer("GET", path, filter=filter, **query)["Resources"]]
