# The market, with a clerk that sells pieces to the agent `buyer` of a JADE platform called P.
format: 1
extends: factory-market

agents:
  clerk: {plans: clerk.asl}

gateways:
  http:
    listen: 127.0.0.1:7779
    platform: cell
    agents: [clerk, df]
    peers:
      buyer: {name: buyer@P, url: "http://127.0.0.1:7778/acc"}
      jade_df: {name: df@P, url: "http://127.0.0.1:7778/acc"}
