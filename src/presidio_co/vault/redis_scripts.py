"""The Redis vault's steps, in Lua so that each is atomic. Each can be repeated safely after a lost answer.

KEYS are the tenant's header, then a store's hash. Each script answers a status, then its results.
docs/vaults.md describes the fields.
"""

from presidio_co.vault.base import MOST_SUBJECTS

NUMBERS_TO_SKIP = 1000

Argument = str | bytes | int

_HEADER = """
local header = KEYS[1]
local version, key_check, ttl = ARGV[1], ARGV[2], tonumber(ARGV[3])
local stored_version, only_key, retired = unpack(redis.call('HMGET', header, 'version', 'key', 'retired:' .. key_check))
if stored_version and stored_version ~= version then return {'format'} end

local function now()
    local time = redis.call('TIME')
    return time[1] * 1000 + math.floor(time[2] / 1000)
end

local function extend(key, life)
    if redis.call('PTTL', key) < life then redis.call('PEXPIRE', key, string.format('%d', life)) end
end

local function note_use(naming, life)
    local field, ends = 'until:' .. naming, now() + life
    if tonumber(redis.call('HGET', header, field) or 0) < ends then
        redis.call('HSET', header, field, string.format('%d', ends))
    end
end

-- A release that knows one key only is refused from here on.
local function allow_several_keys()
    if only_key == 'several' then return end
    note_use(only_key, redis.call('PTTL', header))
    only_key = 'several'
    redis.call('HSET', header, 'key', only_key)
end

-- The checks of the keys that may have named a live store.
local function namings_in_use()
    if only_key ~= 'several' then return {only_key or nil} end
    local found, time = {}, now()
    for _, field in ipairs(redis.call('HKEYS', header)) do
        local naming = field:match('^until:(.+)')
        if naming and tonumber(redis.call('HGET', header, field)) >= time then found[#found + 1] = naming end
    end
    return found
end
"""

_COMMON = f"""{_HEADER}
if retired then return {{'retired'}} end

local function subjects_of(store)
    return (redis.call('HGET', store, 'subjects') or ''):gmatch('%S+')
end

local function renew(store, naming)
    extend(store, ttl)
    local life = redis.call('PTTL', store)
    for subject in subjects_of(store) do extend(subject, life) end
    if not only_key then
        redis.call('HSET', header, 'version', version, 'key', naming)
    elseif only_key ~= naming then
        allow_several_keys()
        note_use(naming, life)
    end
    extend(header, life)
end

-- It changes whenever writes may have been lost: at a restart, and when a replica takes over.
local function server()
    local info = redis.pcall('INFO', 'replication')
    return type(info) == 'string' and info:match('master_replid:(%x+)') or ''
end

local function skip_numbers(store)
    redis.call('HINCRBY', store, 'skipped', {NUMBERS_TO_SKIP})
end
"""

# Here KEYS hold one name for each key that the caller has, and ARGV ends with those keys' checks.
_BY_ANY_NAME = f"""{_COMMON}
local function naming_at(position) return ARGV[#ARGV - #KEYS + position] end

local function find()
    for position = 2, #KEYS do
        if redis.call('EXISTS', KEYS[position]) == 1 then return position end
    end
end

-- Without every key in use, a live store would look like a missing one.
local function lacking_key()
    local held = {{}}
    for position = 2, #KEYS do held[naming_at(position)] = true end
    for _, naming in ipairs(namings_in_use()) do
        if not held[naming] then return {{'key', redis.call('HGET', header, 'retired:' .. naming) or nil}} end
    end
end

local function drop(store)
    for subject in subjects_of(store) do redis.call('SREM', subject, store) end
    return redis.call('UNLINK', store)
end
"""

_OPEN = f"""
local new_identity, known_server, has_subject = ARGV[4], ARGV[5], ARGV[6] == '1'
local position = find()
if not position then
    local refusal = lacking_key()
    if refusal or new_identity == '' then return refusal or {{'gone'}} end
    position = 2
    redis.call('HSET', KEYS[2], 'identity', new_identity, 'server', server())
    if known_server ~= '' and known_server ~= server() then skip_numbers(KEYS[2]) end
end
local store = KEYS[position]
if has_subject then
    local subject, subjects = ARGV[5 + position], redis.call('HGET', store, 'subjects') or ''
    if not subjects:find(subject, 1, true) then
        if select(2, subjects:gsub(' ', '')) >= {MOST_SUBJECTS} then return {{'subjects'}} end
        redis.call('HSET', store, 'subjects', subjects .. subject .. ' ')
        for _, other in ipairs(redis.call('SRANDMEMBER', subject, 3)) do
            if redis.call('EXISTS', other) == 0 then redis.call('SREM', subject, other) end
        end
    end
    redis.call('SADD', subject, store)
end
renew(store, naming_at(position))
return {{'ok', position - 2, redis.call('HGET', store, 'identity')}}
"""

_DELETE = """
local position = find()
if position then return {'ok', drop(KEYS[position])} end
return lacking_key() or {'ok', 0}
"""

_ERASE = """
local refusal, dropped = lacking_key(), {}
if refusal then return refusal end
for position = 2, #KEYS do
    for _, store in ipairs(redis.call('SMEMBERS', KEYS[position])) do
        -- The id may have expired and be someone else's by now.
        if (redis.call('HGET', store, 'subjects') or ''):find(KEYS[position], 1, true) then
            drop(store)
            dropped[#dropped + 1] = store
        end
    end
    redis.call('UNLINK', KEYS[position])
end
return {'ok', dropped}
"""

_TOUCH_HEADER = """
if only_key then redis.call('HSET', header, 'version', version) end
return {'ok'}
"""

# Each change to the tokens leaves a numbered mark. A caller that misses the last one that it saw knows of a loss.
_IN_STORE = f"""{_COMMON}
local store, identity, naming, seen_revision, seen_mark = KEYS[2], unpack(ARGV, 4, 7)
if redis.call('HGET', store, 'identity') ~= identity then return {{'gone'}} end
if seen_mark ~= '' and redis.call('HGET', store, 'r:' .. seen_revision) ~= seen_mark then
    if redis.call('HSETNX', store, 'lost:' .. seen_mark, '') == 1 then skip_numbers(store) end
    return {{'lost'}}
end
renew(store, naming)

local function mark(change)
    redis.call('HSET', store, 'r:' .. redis.call('HINCRBY', store, 'revision', 1), redis.sha1hex(change):sub(1, 12))
end

local function answer(result)
    local revision, issued_by = unpack(redis.call('HMGET', store, 'revision', 'server'))
    local last_mark = revision and redis.call('HGET', store, 'r:' .. revision)
    return {{'ok', result or '', tonumber(revision or 0), last_mark or '', issued_by or ''}}
end

local function fields(prefix)
    local found = {{}}
    for _, field in ipairs(redis.call('HKEYS', store)) do
        if field:sub(1, #prefix) == prefix then found[#found + 1] = field end
    end
    return found
end
"""

_ISSUE = """
local identity_field, counter_field, head, tail, sealed, is_record = unpack(ARGV, 8)
local token_field = redis.call('HGET', store, identity_field)
if not token_field then
    local before, current = redis.call('HGET', store, 'server') or '', server()
    if before ~= '' and current ~= '' and before ~= current then skip_numbers(store) end
    local skipped = is_record == '1' and 0 or tonumber(redis.call('HGET', store, 'skipped') or 0)
    repeat
        local number = redis.call('HINCRBY', store, counter_field, 1) + skipped
        token_field = 't:' .. redis.sha1hex(head .. number .. tail)
    until redis.call('HSETNX', store, token_field, number .. ':' .. sealed) == 1
    redis.call('HSET', store, identity_field, token_field, 'server', current)
    mark(sealed)
end
return answer(redis.call('HGET', store, token_field))
"""

_RESERVE = """
if redis.call('HSETNX', store, ARGV[8], '') == 1 then mark(ARGV[8]) end
return answer()
"""

_GET = "return answer(redis.call('HGET', store, ARGV[8]))"

_READ = """
local entries = {}
for position, field in ipairs(fields(ARGV[8])) do entries[position] = redis.call('HGET', store, field) end
return answer(entries)
"""

_WRITE = """
local prefix, replace = ARGV[8], ARGV[9] == '1'
if replace then
    for _, field in ipairs(fields(prefix)) do redis.call('HDEL', store, field) end
end
for at = 10, #ARGV, 2 do redis.call('HSET', store, prefix .. ARGV[at], ARGV[at + 1]) end
return answer()
"""

_FORGET = """
for at = 8, #ARGV do
    if ARGV[at]:sub(1, 2) == 't:' then
        redis.call('HSET', store, ARGV[at], '')
    else
        redis.call('HDEL', store, ARGV[at])
    end
end
mark(ARGV[8])
return answer()
"""

_TOUCH = """
redis.call('HSET', store, 'identity', identity)
return answer()
"""

_SCAN = "return {'ok', unpack(redis.call('HSCAN', KEYS[2], ARGV[4], 'MATCH', ARGV[5], 'COUNT', 500))}"

_DESCRIBE = """
if not only_key then return {'gone'} end
local sealed = {}
for _, field in ipairs(redis.call('HKEYS', header)) do
    if field:find('^retired:') then sealed[#sealed + 1] = redis.call('HGET', header, field) end
end
return {'ok', namings_in_use(), sealed}
"""

_RETIRE = """
if not only_key then return {'gone'} end
allow_several_keys()
redis.call('HDEL', header, 'retired:' .. key_check)
for at = 4, #ARGV, 2 do redis.call('HSET', header, 'retired:' .. ARGV[at], ARGV[at + 1]) end
return {'ok'}
"""

_REPLACE = """
local replaced = 0
for at = 4, #ARGV, 3 do
    if redis.call('HGET', KEYS[2], ARGV[at]) == ARGV[at + 1] then
        redis.call('HSET', KEYS[2], ARGV[at], ARGV[at + 2])
        replaced = replaced + 1
    end
end
return {'ok', replaced}
"""

SCRIPTS = {
    "open": _BY_ANY_NAME + _OPEN,
    "delete": _BY_ANY_NAME + _DELETE,
    "erase": _BY_ANY_NAME + _ERASE,
    "touch header": _COMMON + _TOUCH_HEADER,
    "issue": _IN_STORE + _ISSUE,
    "reserve": _IN_STORE + _RESERVE,
    "get": _IN_STORE + _GET,
    "read": _IN_STORE + _READ,
    "write": _IN_STORE + _WRITE,
    "forget": _IN_STORE + _FORGET,
    "touch": _IN_STORE + _TOUCH,
    "scan": _HEADER + _SCAN,
    "describe": _HEADER + _DESCRIBE,
    "retire": _HEADER + _RETIRE,
    "replace": _COMMON + _REPLACE,
}
