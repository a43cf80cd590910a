// Keeps a page up to date while its content has a `data-refresh`. All else works without scripts.

const content = document.getElementById("content");
const PATIENCE_MS = 10_000;

// Once something is typed or ticked, the page stays as its reader saw it.
let isInUse = false;
content?.addEventListener("input", () => (isInUse = true));

// Changes only what differs, so focus, selections and a click in progress all survive.
function patch(shown, fresh) {
  if (shown.isEqualNode(fresh)) return;
  if (shown.nodeName !== fresh.nodeName || shown.nodeType !== Node.ELEMENT_NODE) {
    shown.replaceWith(fresh);
    return;
  }
  for (const name of new Set([...shown.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (name === "open" || value === shown.getAttribute(name)) continue;
    if (value === null) shown.removeAttribute(name);
    else shown.setAttribute(name, value);
  }
  const [old, wanted] = [[...shown.childNodes], [...fresh.childNodes]];
  old.forEach((node, index) => (wanted[index] ? patch(node, wanted[index]) : node.remove()));
  shown.append(...wanted.slice(old.length));
}

async function refresh() {
  const response = await fetch(location.href, {
    headers: { "Ecluse-Refresh": "1" },
    signal: AbortSignal.timeout(PATIENCE_MS),
  });
  if (isInUse) return;
  if (response.status === 401) location.reload();
  if (!response.ok) throw new Error(response.statusText);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (!isInUse) patch(content, page.getElementById("content"));
}

async function follow() {
  while (!isInUse && Number(content?.dataset.refresh)) {
    await new Promise((resolve) => setTimeout(resolve, content.dataset.refresh * 1000));
    if (document.hidden) continue;
    document.getElementById("stale").hidden = await refresh().then(() => true, () => false);
  }
}

follow();
