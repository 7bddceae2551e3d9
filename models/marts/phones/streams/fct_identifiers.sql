with

phone_rows as (
    {{ distinct_phone_rows('identifiers') }}
),

named as (
    {{ named_cells('phone_rows', [
        'patient_id', 'MAC', 'phone_number', 'device_id', 'device_os', 'os_version',
        'product', 'brand', 'hardware_id', 'manufacturer', 'model', 'beiwe_version'
    ], free_text='model') }}
)

select
    timestamp,
    utc_time,
    participant_id,
    patient_id,
    mac as hashed_mac,
    phone_number,
    device_id,
    device_os,
    os_version,
    product,
    brand,
    hardware_id,
    manufacturer,
    model,
    beiwe_version,
    uploaded_header,
    uploaded_text
from named
