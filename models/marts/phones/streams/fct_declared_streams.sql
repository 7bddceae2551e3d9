{{ distinct_phone_rows() }}
