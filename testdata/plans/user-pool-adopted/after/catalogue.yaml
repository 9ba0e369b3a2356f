domain: staff.example.net
groups: [admins, finance, support]
apps:
  - {name: wiki, stages: [test, live]}
  - {name: payroll, stages: [live]}
