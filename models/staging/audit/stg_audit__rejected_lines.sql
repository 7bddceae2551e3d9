select
    file_id,
    line_number,
    reason
from {{ source('ledger', 'rejected_lines') }}
