// A browser that is too old cannot even parse the game's script, and would show an empty page. So this script stands
// apart from it, in syntax that any browser knows.
if (!(Array.prototype.toSorted && matchMedia('(width >= 0px)').matches && CSS.supports('container-type', 'size'))) {
  document.body.removeChild(document.getElementById('app'));
  document.getElementById('too-old').removeAttribute('hidden');
}
