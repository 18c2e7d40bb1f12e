const [major, minor] = process.versions.node.split('.').map(Number);

// What Sheetmill needs came with 22.12, and was carried back to 20.19.
if (!(major > 22 || (major === 22 && minor >= 12) || (major === 20 && minor >= 19))) {
  const needed = major > 20 ? '22.12' : '20.19';
  console.error(
    `Sheetmill needs Node ${needed} or later, and this is ${process.versions.node}: install a newer one from https://nodejs.org.`,
  );
  process.exit(78);
}
