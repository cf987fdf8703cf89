# The market, with a clerk that sells pieces to the SPADE agent buyer@localhost.
# For a server whose certificate is its own, add --set gateways.xmpp.certificates=localhost.crt
format: 1
extends: factory-market

agents:
  clerk: {plans: clerk.asl, contacts: [buyer]}

gateways:
  xmpp:
    server: 127.0.0.1:5222
    agents:
      clerk: {account: clerk@localhost, password_variable: CLERK_PASSWORD}
    peers:
      buyer: buyer@localhost
