"""A program that calls the API."""


class Program:
    """`get` and `do` give the JSON of an answer that must have gone well."""

    def __init__(self, site, account, campaign=None, language="en"):
        self.client = site.program(account, language)
        self.campaign = campaign

    def send(self, method, path, **options):
        inside = "" if path.startswith("/") else f"/campaigns/{self.campaign}/"
        return self.client.request(method, f"/api/v1{inside}{path}".rstrip("/"), **options)

    def get(self, path, **query):
        return self.send("GET", path, params=query).raise_for_status().json()

    def post(self, path, **body):
        return self.send("POST", path, json=body).raise_for_status().json()

    def do(self, kind, **fields):
        return self.post("commands", kind=kind, **fields)["id"]
