remote: [far]
agents: {far: {plans: far.asl}}
