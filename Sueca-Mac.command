#!/bin/sh
# Double-click to start Sueca. / Clique duas vezes para ligar a Sueca.
cd "$(dirname "$0")" || exit 1

# First comes the Python that scripts/setup asks for when another has failed.
# Plain python3 comes last: on a Mac it is old, or only offers to install Apple's tools.
for python in python3.13 python3.15 python3.14 python3.12 python3.11 python3; do
  if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' >/dev/null 2>&1; then
    echo "Deixe esta janela aberta enquanto se joga. / Keep this window open while people play."
    exec "$python" scripts/serve --lan --open "$@"
  fi
done
echo "A Sueca precisa do Python. Instale-o de https://www.python.org/downloads/ e abra este ficheiro outra vez."
echo "Sueca needs Python. Install it from https://www.python.org/downloads/ and open this file again."
exit 1
