import pytest

from tests.web.serving import PATIENCE, Served, Visit


@pytest.fixture(scope="session")
def served():
    server = Served()
    yield server
    assert "Traceback" not in server.stop()


@pytest.fixture
def visit(browser, served):
    """Opens the page in a fresh profile. Fails on a script error, or anything from elsewhere."""
    contexts, faults = [], []

    def note_request(request):
        if not request.url.startswith(("http://127.0.0.1:", "blob:", "data:")):
            faults.append(request.url)

    def open_page(ending="", before=None, address=served.address, **options):
        options = {"locale": "en-GB", "viewport": {"width": 1280, "height": 800}, **options}
        context = browser.new_context(permissions=["clipboard-read", "clipboard-write"], **options)
        contexts.append(context)
        context.set_default_timeout(PATIENCE)
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("console", lambda line: "Security Policy" in line.text and faults.append(line))
        context.on("request", note_request)
        if before:
            context.add_init_script(f"if (location.protocol === 'http:') {{ {before} }}")
        page = context.new_page()
        page.goto(address + ending)
        return Visit(page)

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def user(visit):
    return visit()
