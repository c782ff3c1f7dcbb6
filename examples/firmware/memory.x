/* The nRF51822 of a BBC micro:bit. Change these two lines for your chip. */
MEMORY
{
  FLASH : ORIGIN = 0x00000000, LENGTH = 256K
  RAM : ORIGIN = 0x20000000, LENGTH = 16K
}
