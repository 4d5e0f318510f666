"""Each provider's wire format, written once for the gateway and for `wrap`."""
