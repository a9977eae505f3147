"""The names by which the browsers, the extension and the host know each other. A test ties them to the manifests."""

from typing import Literal

Family = Literal["chromium", "firefox"]

HOST_NAME = "org.sidekeep.host"
FIREFOX_ID = "{50c6eabb-41ef-46e5-a837-1f61cb866a79}"
CHROMIUM_ID = "iihkfaibeghfnfikndjagieoieiddgpd"
"""Follows from the public key in manifests/chromium.json, so it is the same in every folder."""
