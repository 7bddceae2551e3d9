# The streams that Beiwe's apps record. A site adds others with the setting phone_streams.
#
# folder      What the apps call it, if not by the same name.
# headers     The columns that follow the time, one line for each system that differs.
# numbers     Columns that must hold a number.
# free_text   The one column that may hold commas.
# short_rows  A pattern for rows, after their time, that rightly have fewer fields.
# time        Where an upload has its time: a field's position (1), name, or prefix.
# per_survey  Whether the path names a survey.
# table       The raw table for uploads that need a fix, or that are not binned.

accelerometer:
  folder: accel
  headers: ["accuracy,x,y,z"]
  numbers: [x, y, z]

ambient_audio:
  folder: ambientAudio
  time: name
  table: phone_uploads

app_log:
  folder: logFile
  headers: [event]
  free_text: event
  time: prefix
  table: phone_app_log

audio_recordings:
  folder: voiceRecording
  time: name
  per_survey: true
  table: phone_uploads

bluetooth:
  folder: bluetoothLog
  headers: ["hashed MAC,RSSI"]
  numbers: [RSSI]

calls:
  folder: callLog
  headers: ["hashed phone number,call type,duration in seconds"]
  numbers: [duration in seconds]
  time: 3
  table: phone_calls

devicemotion:
  headers:
    - "roll,pitch,yaw,rotation_rate_x,rotation_rate_y,rotation_rate_z,gravity_x,gravity_y,gravity_z,\
      user_accel_x,user_accel_y,user_accel_z,magnetic_field_calibration_accuracy,\
      magnetic_field_x,magnetic_field_y,magnetic_field_z"
  numbers: [
    roll, pitch, yaw, rotation_rate_x, rotation_rate_y, rotation_rate_z, gravity_x, gravity_y,
    gravity_z, user_accel_x, user_accel_y, user_accel_z, magnetic_field_x, magnetic_field_y,
    magnetic_field_z,
  ]

gps:
  headers: ["latitude,longitude,altitude,accuracy"]
  numbers: [latitude, longitude, altitude, accuracy]

gyro:
  headers: ["accuracy,x,y,z", "x,y,z"]
  numbers: [x, y, z]

identifiers:
  headers:
    - "patient_id,MAC,phone_number,device_id,device_os,os_version,product,brand,hardware_id,\
      manufacturer,model,beiwe_version"
  free_text: model
  time: name
  table: phone_identifiers

ios_log:
  headers: ["launchId,memory,battery,event,msg,d1,d2,d3,d4"]
  free_text: msg

magnetometer:
  headers: ["x,y,z"]
  numbers: [x, y, z]

power_state:
  folder: powerState
  headers: [event, "event,level"]
  numbers: [level]

proximity:
  headers: [event]

reachability:
  headers: [event]

survey_answers:
  folder: surveyAnswers
  headers: ["question id,question type,question text,question answer options,answer"]
  free_text: answer
  time: name
  per_survey: true
  table: phone_survey_answers

survey_timings:
  folder: surveyTimings
  headers:
    - "question id,survey id,question type,question text,question answer options,answer"
    - "question id,survey id,question type,question text,question answer options,answer,event"
  short_rows: "(?:Survey first rendered and displayed to user|User hit submit)(?:,[^,]*)?"
  per_survey: true
  table: phone_survey_timings

texts:
  folder: textsLog
  headers: ["hashed phone number,sent vs received,message length,time sent"]
  short_rows: "[^,]*,[^,]*,[^,]*"

wifi:
  folder: wifiLog
  headers: ["hashed MAC,frequency,RSSI"]
  numbers: [frequency, RSSI]
  time: name
  table: phone_wifi
