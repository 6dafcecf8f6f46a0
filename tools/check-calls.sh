#!/bin/sh
# Fails if a program makes a system call that its .cia would not be granted. A console would end it
# there, and an emulator would not.
#
#     tools/check-calls.sh PROGRAM.elf console/cia.rsf
set -eu

calls=$(arm-none-eabi-objdump -d "$1" | sed -n 's/.*[[:space:]]svc[[:space:]]*0x000000\(..\)$/\1/p' | sort -u)
if [ -z "$calls" ]; then
    echo "$1 has no system calls, so it is no 3DS program" >&2
    exit 1
fi
status=0
for call in $calls; do
    if ! sed -n '/SystemCallAccess:/,/^$/p' "$2" | grep -q ": 0x$call\$"; then
        echo "$1 makes system call 0x$call: add it to SystemCallAccess in $2" >&2
        status=1
    fi
done
exit $status
