{{ listed_or_seen(
    ref('ssid'),
    ref('stg_wifi__radios'),
    'ssid',
    ['in_it_configuration', 'tmp', 'authentication_type', 'user_class']
) }}
