# Sourced by bin/gatun, bin/bench and .ci/run, which set $root. Keep to bash 3.2, which macOS ships.
# shellcheck shell=bash disable=SC2154

jvm_flags=(
    --add-modules jdk.incubator.vector
    --enable-native-access=ALL-UNNAMED
    --add-opens=java.base/java.nio=ALL-UNNAMED
    --sun-misc-unsafe-memory-access=allow
    # The JVM logs to stdout, where only results belong. A class archive that does not fit is just not used.
    -Xlog:disable '-Xlog:all=warning,cds*=off,aot*=off:stderr'
)
build_lock=$root/target/launcher.lock

fail() {
    echo "Error: $*" >&2
    exit 1
}

# Sets $jdk and $jdk_version if folder $1 holds JDK 25 or newer.
accept_jdk() {
    local line pattern='^JAVA_VERSION="(([0-9]+)[^"]*)"'
    [[ -n $1 && -x $1/bin/javac && -r $1/release ]] || return 1
    while read -r line || [[ -n $line ]]; do
        if [[ $line =~ $pattern ]] && ((BASH_REMATCH[2] >= 25)); then
            jdk=$1 jdk_version=${BASH_REMATCH[1]}
            return 0
        fi
    done <"$1/release"
    return 1
}

find_jdk() {
    local candidate
    if [[ -n ${GATUN_JAVA_HOME-} ]]; then
        accept_jdk "$GATUN_JAVA_HOME" || fail "GATUN_JAVA_HOME ($GATUN_JAVA_HOME) is not a JDK 25 or newer."
        return 0
    fi
    accept_jdk "${JAVA_HOME-}" && return 0
    if hash java 2>/dev/null; then
        candidate=$(readlink -f "$(hash -t java)")
        accept_jdk "${candidate%/bin/java}" && return 0
    fi
    for candidate in /usr/lib/jvm/* /usr/lib64/jvm/* /usr/java/* /opt/java/* /opt/*jdk* \
        {"${HOME-}",}/Library/Java/JavaVirtualMachines/*/Contents/Home \
        {/opt/homebrew,/usr/local}/opt/openjdk*/libexec/openjdk.jdk/Contents/Home \
        "${SDKMAN_DIR:-${HOME-}/.sdkman}"/candidates/java/* "${HOME-}"/.jdks/*; do
        accept_jdk "$candidate" && return 0
    done
    return 1
}

# Runs Maven on $jdk, without the warnings that Maven's own libraries cause there.
maven() (
    cd "$root" || exit
    export JAVA_HOME=$jdk
    export MAVEN_OPTS="--enable-native-access=ALL-UNNAMED --sun-misc-unsafe-memory-access=allow -Djansi.noreset=true ${MAVEN_OPTS-}"
    exec mvn --batch-mode --no-transfer-progress "$@"
)

# Folders count as inputs, so a deleted source is noticed too.
is_stale() {
    local pom name inputs=("$root/pom.xml")
    [[ -f $jar ]] || return 0
    for pom in "$root"/*/pom.xml; do
        name=${pom%/pom.xml}
        name=${name##*/}
        # No module uses these three.
        case $name in cli | bench | stress) [[ $name == "$module" ]] || continue ;; esac
        inputs+=("$pom")
        if [[ -d $root/$name/src/main ]]; then inputs+=("$root/$name/src/main"); fi
    done
    [[ -n $(find "${inputs[@]}" -newer "$jar" -print -quit) ]]
}

# The lock is a symlink to its owner's process id, since macOS has no flock command.
take_build_lock() {
    local owner announced=
    { mkdir -p "$root/target" && [[ -w $root/target ]]; } || fail "cannot build: $root/target is not writable."
    until ln -s $$ "$build_lock" 2>/dev/null; do
        if ! owner=$(readlink "$build_lock"); then
            # Either just released, or no link can be made here.
            ln -sf $$ "$build_lock.$$" || fail "cannot create $build_lock."
            rm "$build_lock.$$"
        elif [[ $owner != "$$" ]] && kill -0 "$owner" 2>/dev/null; then
            [[ -n $announced ]] || echo "Waiting for process $owner, which holds $build_lock" >&2
            announced=yes
        elif mkdir "$build_lock.dead-$owner" 2>/dev/null; then
            # Only one waiter clears a dead owner's lock. The owner may have died while writing the jar.
            if [[ $(readlink "$build_lock") == "$owner" ]]; then rm -f "$jar" "$build_lock"; fi
            rmdir "$build_lock.dead-$owner"
        fi
        sleep 0.2
    done
    trap 'rm -f "$build_lock"' EXIT
}

build_if_stale() {
    # While the lock is held, a jar that looks fresh may be half written.
    [[ -L $build_lock ]] || is_stale || return 0
    take_build_lock
    if is_stale; then
        hash mvn 2>/dev/null || fail "building Gatun needs Maven 3.8.7 or newer, and mvn is not on the PATH."
        echo "Building gatun-$module..." >&2
        touch "$root/target/build-started"
        maven --quiet -Dquick -Dmaven.test.skip --projects "$module" --also-make package </dev/null >&2 ||
            fail "the build failed."
        # Maven leaves an unchanged jar alone, and a source edited during the build must count as newer.
        touch -r "$root/target/build-started" "$jar"
    fi
    rm "$build_lock"
    trap - EXIT
}

# Makes sure of $jdk and of $jar, the up-to-date jar of module $1.
prepare() {
    module=$1 jar=$root/$1/target/gatun-$1.jar
    find_jdk || fail "Gatun needs JDK 25 or newer, and none was found. Install one (https://adoptium.net," \
        "'brew install openjdk' or 'sdk install java'), or set GATUN_JAVA_HOME to its folder."
    build_if_stale
}

# Shortens start-up with an archive of the classes that running $jar with these arguments loads.
use_class_archive() {
    local archive=$root/$module/target/classes-$jdk_version${jdk//[^[:alnum:]]/_}.jsa
    if [[ ! -e $archive || $jar -nt $archive ]] && [[ -w ${archive%/*} ]]; then
        # An empty archive records that this JDK cannot make one. The rename hides a half-written one from others.
        "$jdk/bin/java" "${jvm_flags[@]}" -XX:ArchiveClassesAtExit="$archive.$$" -jar "$jar" "$@" </dev/null &>/dev/null || true
        touch "$archive.$$"
        mv -f "$archive.$$" "$archive"
    fi
    if [[ -s $archive ]]; then jvm_flags+=(-XX:SharedArchiveFile="$archive"); fi
}

launch() {
    # GATUN_JAVA_OPTS is split at spaces, but patterns such as -Xlog:gc* are not file names.
    set -f
    # shellcheck disable=SC2086
    exec "$jdk/bin/java" "${jvm_flags[@]}" ${GATUN_JAVA_OPTS-} -jar "$jar" "$@"
}
