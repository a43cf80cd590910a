"""A parameter that a route does not know is refused: passing over a filter would select all."""

import re

import httpx
import pytest


@pytest.mark.parametrize("database", ["sqlite"], indirect=True)
def test_every_route_refuses_a_parameter_that_it_does_not_know(site):
    http = site.api()
    http.headers.update({"Ecluse-Tenant": "acme", "Ecluse-Actor": "x"})
    for template, operations in http.get("/openapi.json").json()["paths"].items():
        for method in operations:
            answer = http.request(method, re.sub(r"\{\w+\}", "1", template) + "?untl=2099-01-01")
            assert answer.json()["code"] == "unknown_parameter", (method, template)
    assert "did you mean 'status'" in http.get("/approvals?statuss=APPROVED").json()["detail"]
    assert "more than once" in http.get("/approvals?status=APPROVED&status=REJECTED").text
    assert httpx.get(f"{http.base_url}/console/all-requests?initiator=ana").status_code == 422
