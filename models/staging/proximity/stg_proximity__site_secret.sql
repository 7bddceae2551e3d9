select secret from {{ source('site_keys', 'site_secret') }}
