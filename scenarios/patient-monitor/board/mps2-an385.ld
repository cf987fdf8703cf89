/* The board has 4 MiB of each. These are the limits that the monitor is held to. */
MEMORY {
  FLASH (rx) : ORIGIN = 0x00000000, LENGTH = 400000
  RAM (rwx) : ORIGIN = 0x20000000, LENGTH = 128000
}

ENTRY(OnReset)

SECTIONS {
  .text : {
    KEEP(*(.vectors))
    *(.text*)
    KEEP(*(.init)) KEEP(*(.fini))
    *(.rodata*)
    . = ALIGN(4);
    __preinit_array_start = .; KEEP(*(.preinit_array)) __preinit_array_end = .;
    __init_array_start = .; KEEP(*(SORT(.init_array.*))) KEEP(*(.init_array)) __init_array_end = .;
    __fini_array_start = .; KEEP(*(SORT(.fini_array.*))) KEEP(*(.fini_array)) __fini_array_end = .;
  } > FLASH
  .ARM.extab : { *(.ARM.extab*) } > FLASH
  .ARM.exidx : { __exidx_start = .; *(.ARM.exidx*) __exidx_end = .; } > FLASH

  /* The stack comes first, so that one which overflows leaves the memory and faults. */
  .stack (NOLOAD) : { stack_start = .; . += 12K; stack_end = .; } > RAM
  .data : { data_start = .; *(.data*) . = ALIGN(4); data_end = .; } > RAM AT > FLASH
  data_image = LOADADDR(.data);
  /* There is one thread. Its variables take no room where they are linked, so the next has that. */
  .tbss (NOLOAD) : ALIGN(8) { thread_start = .; *(.tbss*) } > RAM
  .bss (NOLOAD) : ALIGN(8) {
    __bss_start__ = .;
    . += SIZEOF(.tbss);
    *(.bss*) *(COMMON)
    . = ALIGN(8);
    __bss_end__ = .;
  } > RAM
  end = .;
  __end__ = .;
  heap_end = ORIGIN(RAM) + LENGTH(RAM);
}
