"""An HTTP client that uses the console's forms as a browser would."""

import html
import re

import httpx


class Browser(httpx.Client):
    def enter(self, link):
        self.post(link).raise_for_status()
        return self

    def status(self, path):
        return self.get(path).status_code

    def submit(self, shown, action, **fields):
        """Send a form of the page `shown`."""
        return self.post(action, data=hidden(self.get(shown)) | fields)


def hidden(page):
    fields = re.findall(r'type="hidden" name="(\w+)" value="([^"]+)"', page.text)
    return {name: html.unescape(value) for name, value in fields}
