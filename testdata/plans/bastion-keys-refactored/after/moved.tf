moved {
  from = module.host[0]
  to   = module.host["jump-a"]
}

moved {
  from = module.host[1]
  to   = module.host["jump-b"]
}
