"""Run on Windows, it prints the priority class of every other Python."""

import ctypes
import os
from ctypes import byref, c_ulong, sizeof

QUERY_LIMITED_INFORMATION = 0x1000

if __name__ == "__main__":
    kernel = ctypes.windll.kernel32
    ids, filled, program = (c_ulong * 1024)(), c_ulong(), ctypes.create_unicode_buffer(1024)
    kernel.K32EnumProcesses(ids, sizeof(ids), byref(filled))
    for pid in set(ids[: filled.value // sizeof(c_ulong)]) - {os.getpid()}:
        process = kernel.OpenProcess(QUERY_LIMITED_INFORMATION, False, pid)
        named = kernel.QueryFullProcessImageNameW(process, 0, program, byref(c_ulong(len(program))))
        if named and program.value.endswith("python.exe"):
            print(kernel.GetPriorityClass(process))
