with

phone_rows as (
    {{ distinct_phone_rows('devicemotion') }}
),

named as (
    {{ named_cells('phone_rows', [
        'roll', 'pitch', 'yaw', 'rotation_rate_x', 'rotation_rate_y', 'rotation_rate_z',
        'gravity_x', 'gravity_y', 'gravity_z', 'user_accel_x', 'user_accel_y',
        'user_accel_z', 'magnetic_field_calibration_accuracy', 'magnetic_field_x',
        'magnetic_field_y', 'magnetic_field_z'
    ]) }}
)

select
    timestamp,
    utc_time,
    participant_id,
    try_cast(roll as double) as roll,
    try_cast(pitch as double) as pitch,
    try_cast(yaw as double) as yaw,
    try_cast(rotation_rate_x as double) as rotation_rate_x,
    try_cast(rotation_rate_y as double) as rotation_rate_y,
    try_cast(rotation_rate_z as double) as rotation_rate_z,
    try_cast(gravity_x as double) as gravity_x,
    try_cast(gravity_y as double) as gravity_y,
    try_cast(gravity_z as double) as gravity_z,
    try_cast(user_accel_x as double) as user_accel_x,
    try_cast(user_accel_y as double) as user_accel_y,
    try_cast(user_accel_z as double) as user_accel_z,
    magnetic_field_calibration_accuracy,
    try_cast(magnetic_field_x as double) as magnetic_field_x,
    try_cast(magnetic_field_y as double) as magnetic_field_y,
    try_cast(magnetic_field_z as double) as magnetic_field_z,
    uploaded_header,
    uploaded_text
from named
