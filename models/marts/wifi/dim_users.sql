select distinct
    user_key,
    username
from {{ ref('stg_wifi__clients') }}
