import re

import pytest

from tirada.web.rendering.assets import STATIC


def files_of(page):
    return re.findall(r'(?:href|src)="(/static/[^"#]+)', page.text)


def test_a_browser_may_keep_all_of_a_pages_files_but_those_of_the_installed_app(site):
    visitor = site.visitor()
    files = files_of(visitor.get("/sign-in"))
    assert {file.rpartition(".")[2] for file in files} >= {"css", "js", "svg", "json"}
    for file in files:
        kept = "immutable" in visitor.get(file).headers["cache-control"]
        assert kept != file.startswith("/static/app/"), file


@pytest.mark.parametrize("folder", ["/static", "/static/v-0123abcd"])
def test_a_page_from_before_an_upgrade_gets_todays_files_but_may_not_keep_them(site, folder):
    response = site.visitor().get(f"{folder}/js/page.js")
    assert response.content == (STATIC / "js/page.js").read_bytes()
    assert response.headers["cache-control"] == "no-cache"


def test_the_common_styles_come_as_one_compressed_file(site):
    visitor = site.visitor()
    response = visitor.get(next(f for f in files_of(visitor.get("/")) if f.endswith(".css")))
    assert response.headers["content-encoding"] == "gzip"
    assert response.content.startswith((STATIC / "css/theme.css").read_bytes())
    assert (STATIC / "css/scene.css").read_bytes() in response.content


@pytest.mark.parametrize(
    ("asker", "encoding"),
    [
        ("same-origin", "gzip"),
        ("none", "gzip"),
        ("cross-site", None),
        ("same-site", None),
        ("", None),
    ],
)
def test_a_page_is_compressed_only_if_no_other_site_asked_for_it(site, asker, encoding):
    response = site.visitor().get("/sign-in", headers={"sec-fetch-site": asker})
    assert response.headers.get("content-encoding") == encoding
    assert "</html>" in response.text
