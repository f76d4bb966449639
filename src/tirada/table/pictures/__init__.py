"""Uploaded pictures, from a draft to whatever shows them.

One is uploaded before its post, so that drafts and retries hold only its id.
"""
