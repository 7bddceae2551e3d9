# The link follows the installed copresence, so `dbt deps` is only needed for packages you add.
packages:
  - local: .copresence/project
