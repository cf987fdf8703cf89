# The factory, with each piece awarded by contract net among the consumers in the directory.
# For one to leave at 10 s and join again at 25 s: --set 'agents.arm3.beliefs=["away(10, 25)"]'
format: 1
extends: factory

agents:
  arm1: {plans: bidder.asl}
  arm2: {plans: auctioneer.asl, contacts: []}
  arm3: {plans: bidder.asl}
