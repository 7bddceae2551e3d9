{{ listed_or_seen(ref('protocol'), ref('stg_wifi__radios'), 'protocol', ['frequency']) }}
