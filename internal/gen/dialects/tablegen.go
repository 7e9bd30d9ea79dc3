package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// An installation is where LLVM's tools and headers are.
type installation struct{ bin, include string }

// findInstallation asks llvm-config for the folders of the LLVM release that the tables come from.
func findInstallation(llvmConfig string) (installation, error) {
	const release = "22."
	out, err := exec.Command(llvmConfig, "--version", "--bindir", "--includedir").Output()
	if err != nil {
		return installation{}, fmt.Errorf("run %s: %w", llvmConfig, err)
	}
	lines := strings.Split(strings.TrimSpace(string(out)), "\n")
	if len(lines) != 3 || !strings.HasPrefix(lines[0], release) {
		return installation{}, fmt.Errorf("%s is of LLVM %s; the tables come from %sx", llvmConfig, lines[0], release)
	}
	return installation{bin: lines[1], include: lines[2]}, nil
}

// load returns the records that TableGen source defines.
func (in installation) load(source string) (*database, error) {
	cmd := exec.Command(filepath.Join(in.bin, "llvm-tblgen"), "--dump-json", "-I", in.include)
	cmd.Stdin, cmd.Stderr = strings.NewReader(source), os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("run llvm-tblgen: %w", err)
	}
	return parseDatabase(out)
}

// A database holds TableGen records by name.
type database struct{ records map[string]*record }

func parseDatabase(dump []byte) (*database, error) {
	var top map[string]any
	decoder := json.NewDecoder(strings.NewReader(string(dump)))
	decoder.UseNumber()
	if err := decoder.Decode(&top); err != nil {
		return nil, fmt.Errorf("read TableGen's dump: %w", err)
	}
	db := &database{records: map[string]*record{}}
	for name, value := range top {
		if fields, ok := value.(map[string]any); ok && !strings.HasPrefix(name, "!") {
			r := &record{db: db, name: name, fields: fields}
			r.classes = r.texts("!superclasses")
			db.records[name] = r
		}
	}
	return db, nil
}

// instances returns the records of a class, ordered by a text field.
func (db *database) instances(class, orderField string) []*record {
	var list []*record
	for _, r := range db.records {
		if r.isA(class) {
			list = append(list, r)
		}
	}
	slices.SortFunc(list, func(a, b *record) int {
		return strings.Compare(a.text(orderField)+" "+a.name, b.text(orderField)+" "+b.name)
	})
	return list
}

// A record is one TableGen definition. A field that is missing or unset reads as its zero value.
type record struct {
	db      *database
	name    string
	classes []string
	fields  map[string]any
}

func (r *record) isA(class string) bool { return slices.Contains(r.classes, class) }

// text returns a string field with its white space normalised.
func (r *record) text(field string) string {
	return strings.Join(strings.Fields(r.rawText(field)), " ")
}

func (r *record) rawText(field string) string {
	s, _ := r.fields[field].(string)
	return s
}

func (r *record) number(field string) int64 {
	n, _ := r.fields[field].(json.Number)
	v, _ := n.Int64()
	return v
}

func (r *record) flag(field string) bool { return r.number(field) != 0 }

func (r *record) list(field string) []any {
	list, _ := r.fields[field].([]any)
	return list
}

func (r *record) texts(field string) []string {
	var texts []string
	for _, v := range r.list(field) {
		texts = append(texts, fmt.Sprint(v))
	}
	return texts
}

func (r *record) ref(field string) *record { return r.db.resolve(r.fields[field]) }

func (r *record) refs(field string) []*record {
	var refs []*record
	for _, v := range r.list(field) {
		refs = append(refs, r.db.resolve(v))
	}
	return refs
}

func (db *database) resolve(value any) *record {
	ref, _ := value.(map[string]any)
	name, _ := ref["def"].(string)
	return db.records[name]
}

// An argument is a member of a dag: a name, and either a record or a string.
type argument struct {
	name string
	def  *record
	text string
	// decorators holds what Arg and Res add.
	decorators []*record
}

// dag returns the arguments of a dag field.
func (r *record) dag(field string) []argument {
	dag, _ := r.fields[field].(map[string]any)
	pairs, _ := dag["args"].([]any)
	args := make([]argument, len(pairs))
	for i, p := range pairs {
		pair, a := p.([]any), &args[i]
		a.text, _ = pair[0].(string)
		a.name, _ = pair[1].(string)
		if a.def = r.db.resolve(pair[0]); a.def != nil && a.def.isA("OpVariable") {
			a.def, a.decorators = a.def.ref("constraint"), a.def.refs("decorators")
		}
	}
	return args
}

// where returns the record's place and name, for an error.
func (r *record) where() string {
	return strings.Join(r.texts("!locs"), ", ") + ": " + r.name
}
