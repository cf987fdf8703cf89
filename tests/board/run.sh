#!/usr/bin/env bash
# Runs the firmware on QEMU. Its linker script is what holds it to its flash and its RAM.
# usage: run.sh FOLDER_OF_FIRMWARE TANDEM
set -euo pipefail

boot() {
  timeout 300 qemu-system-arm -M mps2-an385 -nographic -monitor none -serial none -nic none \
    -semihosting-config enable=on,target=native -kernel "$1"
}

arm-none-eabi-size "$1/monitor.elf"
on_board=$(boot "$1/monitor.elf")
on_host=$("$2" run patient-monitor --headless --set days=30)
diff <(echo "$on_host") <(echo "$on_board")
alerts=$(grep -c ALERT <<<"$on_board")
echo "The board gave the host's $alerts alerts over 30 days."

pressed=$(boot "$1/button.elf")
diff <(printf '[nurse] %s\n' "call 1" "call 2" "call 3: busy(0.30000000000000004,2.5E-7)") <(echo "$pressed")
echo "It saw each press that an interrupt reported."
