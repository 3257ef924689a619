/* The app aborts on a panic, so it never reads these. rustc leaves a megabyte of them regardless. */
SECTIONS { /DISCARD/ : { *(.eh_frame) *(.gcc_except_table*) } } INSERT AFTER .text;
