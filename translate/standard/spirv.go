package standard

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"

	"github.com/goir-dev/goir/ir"
	dialect "github.com/goir-dev/goir/ir/dialect/spirv"
	"github.com/goir-dev/goir/targets/spirv"
	"github.com/goir-dev/goir/translate"
)

var validationPrefix = &translate.Flag[string]{
	Name:        "spirv-save-validation-files-with-prefix",
	Description: "also save each SPIR-V binary under this prefix, six random characters and .spv",
}

func spirvTranslations() []*translate.Translation {
	return []*translate.Translation{
		translate.FromIR("serialize-spirv", "write a spirv.module as a SPIR-V binary", serializeSPIRV,
			allDialects(), translate.WithFlags(validationPrefix)),
	}
}

func serializeSPIRV(m dialect.ModuleOp, w io.Writer, o *translate.Options) error {
	binary, err := spirv.Serialize(nil, m, spirv.Options{})
	if err != nil {
		return err
	}
	if prefix := validationPrefix.Get(o); prefix != "" {
		if err := saveUnderNewName(prefix, binary); err != nil {
			return ir.Errorf(m.Operation.Loc(), "cannot save the validation file: %v", err)
		}
	}
	_, err = w.Write(binary)
	return err
}

// saveUnderNewName writes binary to a file that did not exist, whose name is prefix, six random characters and ".spv".
func saveUnderNewName(prefix string, binary []byte) error {
	for triesLeft := 128; ; triesLeft-- {
		name := fmt.Sprintf("%s%06x.spv", prefix, rand.N(1<<24))
		file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		if errors.Is(err, fs.ErrExist) && triesLeft > 0 {
			continue
		}
		if err != nil {
			return err
		}
		_, err = file.Write(binary)
		if err = errors.Join(err, file.Close()); err != nil {
			return errors.Join(err, os.Remove(name))
		}
		return nil
	}
}
