"""dbt's docs site as one page, and a server for it."""
