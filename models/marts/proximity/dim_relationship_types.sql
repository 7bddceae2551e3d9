select
    edge_code,
    name,
    in_public,
    in_class,
    in_path,
    duration_test,
    minutes,
    count_test,
    meetings
from {{ ref('relationship_types') }}
