#!/usr/bin/env bash
# Make the browser runtime (Pyodide and a WebAssembly pygame-ce wheel) from package
# registries alone, for machines that cannot reach Pyodide's own downloads.
#
# Usage: build-runtime.sh OUT_DIR
# Needs: Debian with apt, npm and micromamba. Takes about a minute and 2 GB of scratch space.
set -euo pipefail
shopt -s nullglob

# These four go together: a Pyodide release fixes the compiler, Python and pygame-ce.
PYODIDE=0.29.5 EMSCRIPTEN=4.0.9 PYTHON=3.13 PYGAME=2.5.6.dev2
XZ_DECOMPRESS=0.2.3
TAG=cp313-cp313-pyemscripten_2025_0_wasm32
ABI=(-fPIC -fwasm-exceptions -sSUPPORT_LONGJMP=wasm -w)

out=$(realpath -m "${1:?usage: build-runtime.sh OUT_DIR}")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
step() { echo "[${SECONDS}s] $*" >&2; }

step "toolchain"
micromamba create -y -q -p "$work/env" -c conda-forge "emscripten=$EMSCRIPTEN" "python=$PYTHON" pip >/dev/null
export PATH="$work/env/bin:$PATH"
python -m pip install -q --root-user-action=ignore cython==3.1.4 unearth

step "sources"
mkdir -p apt/lists/partial apt/parts src
sed 's/^Types: deb$/Types: deb-src/' /etc/apt/sources.list.d/debian.sources >apt/parts/debian.sources
apt=(apt-get -qq -oAPT::Sandbox::User="$(id -un)" -oDir::Etc::SourceList=/dev/null
    -oDir::Etc::SourceParts="$work/apt/parts" -oDir::State::Lists="$work/apt/lists" -oDir::Cache="$work/apt")
"${apt[@]}" update
(
    cd src
    "${apt[@]}" source --download-only libsdl2 libsdl2-image libsdl2-mixer libsdl2-ttf freetype >/dev/null
    unearth "pygame-ce==$PYGAME" --no-binary --download . >/dev/null
    npm pack --silent "pyodide@$PYODIDE" >/dev/null
    npm pack --silent "xz-decompress@$XZ_DECOMPRESS" >/dev/null
    for archive in *.orig.tar.[gx]z pygame_ce-*.tar.gz *.tgz; do tar xf "$archive"; done
)
sdl=$(echo "$work"/src/SDL2-*/) image=$(echo "$work"/src/SDL2_image-*/) mixer=$(echo "$work"/src/SDL2_mixer-*/)
ttf=$(echo "$work"/src/SDL2_ttf-*/) freetype=$(echo "$work"/src/freetype-*/) pygame=$(echo "$work"/src/pygame_ce-*/)

compile() { # NAME "FLAGS" FILE...
    step "compile $1"
    mkdir -p "obj/$1"
    # shellcheck disable=SC2086
    printf '%s\n' "${@:3}" | (cd "obj/$1" && xargs -P"$(nproc)" -n8 emcc -O2 "${ABI[@]}" -I"$sdl/include" $2 -c)
}
compile sdl -fwrapv-pointer "$sdl"/src/*.c \
    "$sdl"/src/{atomic,audio,cpuinfo,events,file,haptic,joystick,libm,locale,misc,power,render,sensor,stdlib,thread,timer,video}/*.c \
    "$sdl"/src/{audio,filesystem,joystick,locale,misc,power,video}/emscripten/*.c \
    "$sdl"/src/{audio,haptic,sensor,video}/dummy/*.c \
    "$sdl"/src/{audio/disk,loadso/dlopen,render/software,render/opengles2,thread/generic,timer/unix,video/yuv2rgb}/*.c
rm -f "$image"/IMG_{xxx,WIC}.c # a template and a Windows decoder
compile image "-I$image -DUSE_STBIMAGE -DLOAD_BMP -DLOAD_GIF -DLOAD_JPG -DLOAD_PNG -DLOAD_SVG" "$image"/IMG*.c
compile mixer "-I$mixer/include -I$mixer/src -I$mixer/src/codecs -DMUSIC_WAV -DMUSIC_OGG -DOGG_USE_STB" \
    "$mixer"/src/*.c "$mixer"/src/codecs/*.c
compile freetype "-I$freetype/include -DFT2_BUILD_LIBRARY" \
    "$freetype"/src/base/ft{base,bbox,bitmap,debug,glyph,init,mm,stroke,synth,system}.c \
    "$freetype"/src/{autofit/autofit,bdf/bdf,cache/ftcache,cff/cff,cid/type1cid,gzip/ftgzip,lzw/ftlzw,pcf/pcf,pfr/pfr}.c \
    "$freetype"/src/{psaux/psaux,pshinter/pshinter,psnames/psnames,raster/raster,sdf/sdf,sfnt/sfnt,smooth/smooth}.c \
    "$freetype"/src/{svg/svg,truetype/truetype,type1/type1,type42/type42,winfonts/winfnt}.c
compile ttf "-I$freetype/include" "$ttf/SDL_ttf.c"

# The host's Python headers serve for wasm32 once pointers and longs are 4 bytes wide.
cp -r "env/include/python$PYTHON" python-headers
sed -i -E \
    -e 's/^(#define (ALIGNOF_(LONG|SIZE_T)|SIZEOF_(LONG|PTHREAD_T|SIZE_T|UINTPTR_T|VOID_P))) 8$/\1 4/' \
    -e '/^#define (HAVE_GCC_ASM_FOR_X|PY_HAVE_PERF_TRAMPOLINE|WITH_MIMALLOC)/d' python-headers/pyconfig.h
python "$pygame/buildconfig/get_version.py" --macros | sed -E 's/^-D([^=]+)=/#define \1 /' >version.h
mkdir cython
for module in audio mixer sdl2 video; do
    cython -3 -I "$pygame/src_c/cython" "$pygame/src_c/cython/pygame/_sdl2/$module.pyx" -o "cython/$module.c" 2>cython.log ||
        { cat cython.log >&2; exit 1; }
done
compile pygame "-DBUILD_STATIC=1 -include $work/version.h -I$work/python-headers -I$image -I$mixer/include -I$ttf \
    -I$freetype/include -I$pygame/src_c -I$pygame/src_c/include" \
    "$pygame"/src_c/{base,bitmask,rotozoom,SDL_gfx/SDL_gfxPrimitives}.c "$work"/cython/*.c

step "link"
info=wheel/pygame_ce-$PYGAME.dist-info
mkdir -p "$info" "$out"
cp -r "$pygame/src_py" wheel/pygame
EMCC_LOGGING=0 embuilder --pic build libhtml5
# -O1 skips wasm-opt: conda-forge's is too old for this compiler's output.
emcc -O1 "${ABI[@]}" -sSIDE_MODULE=2 -sEXPORTED_FUNCTIONS=_PyInit_base obj/*/*.o \
    "$(em-config CACHE)/sysroot/lib/wasm32-emscripten/pic/libhtml5.a" -o wheel/pygame/base.cpython-313-wasm32-emscripten.so
printf 'Metadata-Version: 2.1\nName: pygame-ce\nVersion: %s\n' "$PYGAME" >"$info/METADATA"
printf 'Wheel-Version: 1.0\nRoot-Is-Purelib: false\nTag: %s\n' "$TAG" >"$info/WHEEL"
(cd wheel && python -m zipfile -c "$out/pygame_ce-$PYGAME-$TAG.whl" ./*)
cp src/package/{pyodide.mjs,pyodide.asm.js,pyodide.asm.wasm,python_stdlib.zip,pyodide-lock.json} "$out"
cp src/package/dist/package/xz-decompress.min.js "$out"
step "done"
