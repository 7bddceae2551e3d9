"""The Trino target. The ledger and raw tables stay with the site; the cluster gets a copy."""
