/** `make` finds Chromium and names it in CHROMIUM. The flags draw WebGL with no graphics card, and keep it offline. */
export const launchOptions = {
  executablePath: process.env.CHROMIUM,
  args: [
    "--enable-unsafe-swiftshader",
    "--use-angle=swiftshader",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
  ],
};
