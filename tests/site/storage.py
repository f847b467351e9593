"""Put things into a browser's storage, and take files in and out through the page "Your work"."""

import json

from playwright.sync_api import expect

from tests.chapters import ROOT

# What JupyterLite stored on the site of release 73d4806, at /some/where/. The learner made two
# predictions, answered a question of the quiz rightly, solved exercise 0.5, and saved.
RELEASED = json.loads((ROOT / "tests/released/browser-storage-73d4806.json").read_bytes())
REFUSE_STORAGE = """for (const name of ["localStorage", "sessionStorage", "indexedDB"]) {
    Object.defineProperty(window, name, {get() { throw new DOMException("No", "SecurityError") }});
}
delete window.IDBKeyRange;"""


def store_as_released(page, address):
    page.goto(f"{address}release.json")  # any file that runs no script
    page.evaluate(
        """({name, version, stores, files}) => new Promise(done => {
            const request = indexedDB.open(name, version);
            request.onupgradeneeded = () => {
                for (const store of stores) request.result.createObjectStore(store);
                for (const file of files) request.transaction.objectStore("files").put(file, file.path);
            };
            request.onsuccess = () => done(request.result.close());
        })""",
        RELEASED,
    )


def exported(page, label="Export my work"):
    """The path of the file that this button gives."""
    with page.expect_download() as download:
        page.get_by_role("button", name=label).first.click()
    return download.value.path()


def imported(page, file):
    """What the page says after it has been given this file."""
    result = page.locator("#import-result")
    result.evaluate("result => result.replaceChildren()")
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Import a file").click()
    chooser.value.set_files(file)
    expect(result).not_to_be_empty()
    return result.inner_text()
