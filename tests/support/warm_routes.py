"""Importing this prepares every route, which FastAPI otherwise does at the first requests."""

from fastapi.routing import iter_route_contexts

from tirada.web.app import routes

list(iter_route_contexts(routes()))
