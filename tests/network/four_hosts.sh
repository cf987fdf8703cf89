#!/usr/bin/env bash
# Runs the factory with the hub and each agent on a host of its own, and cuts one link for 5 s.
# Call it in new network and mount namespaces, from an empty folder, with `tandem` on the path.
set -euo pipefail

await() { until grep -qs "$1" "$2"; do sleep 0.05; done; }
refused() { ! ip netns exec arm1 tandem join 10.7.0.1:7400 "$@" 2>>refusals.txt; }

mount -t tmpfs tmpfs /run
ip link add switch type bridge
ip address add 10.7.0.1/24 dev switch
ip link set switch up
for i in 1 2 3; do
  ip netns add "arm$i"
  ip link add "to$i" master switch up type veth peer name eth0 netns "arm$i"
  ip -n "arm$i" address add "10.7.0.1$i/24" dev eth0
  ip -n "arm$i" link set eth0 up
  tandem keys keys "arm$i" --agent "arm$i"
done
tandem keys others arm1 --agent arm1
tandem keys keys withdrawn --agent arm1
rm keys/withdrawn.grant

tandem run factory --headless --seed 5 --speed 8 --set 'remote=[arm1, arm2, arm3]' \
  --listen 10.7.0.1:7400 --keys keys --report report.json >out.txt 2>hub.txt &
run=$!
await Listening hub.txt
refused arm1
refused arm1 --key others/arm1.key
refused arm1 --key keys/withdrawn.key
refused arm2 --key keys/arm1.key
for i in 1 2 3; do
  ip netns exec "arm$i" tandem join 10.7.0.1:7400 "arm$i" --key "keys/arm$i.key" 2>"arm$i.txt" &
done

await 'put a' out.txt
ip link set to2 nomaster
sleep 5
ip link set to2 master switch
wait "$run"
wait
