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
    {{ number_in('roll', 'double') }} as roll,
    {{ number_in('pitch', 'double') }} as pitch,
    {{ number_in('yaw', 'double') }} as yaw,
    {{ number_in('rotation_rate_x', 'double') }} as rotation_rate_x,
    {{ number_in('rotation_rate_y', 'double') }} as rotation_rate_y,
    {{ number_in('rotation_rate_z', 'double') }} as rotation_rate_z,
    {{ number_in('gravity_x', 'double') }} as gravity_x,
    {{ number_in('gravity_y', 'double') }} as gravity_y,
    {{ number_in('gravity_z', 'double') }} as gravity_z,
    {{ number_in('user_accel_x', 'double') }} as user_accel_x,
    {{ number_in('user_accel_y', 'double') }} as user_accel_y,
    {{ number_in('user_accel_z', 'double') }} as user_accel_z,
    magnetic_field_calibration_accuracy,
    {{ number_in('magnetic_field_x', 'double') }} as magnetic_field_x,
    {{ number_in('magnetic_field_y', 'double') }} as magnetic_field_y,
    {{ number_in('magnetic_field_z', 'double') }} as magnetic_field_z,
    uploaded_header,
    uploaded_text
from named
