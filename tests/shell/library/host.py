"""A session through host.cc, whose results pyarrow reads."""

import ctypes


class Session:
    def __init__(self, library, warehouse):
        self.library = ctypes.CDLL(str(library))
        self.library.open_session.restype = ctypes.c_void_p
        self.handle = ctypes.c_void_p(self.library.open_session(bytes(warehouse)))

    def stream(self, text):
        import pyarrow

        stream = (ctypes.c_void_p * 5)()
        self.library.submit(self.handle, text.encode(), stream)
        return pyarrow.RecordBatchReader._import_from_c(ctypes.addressof(stream))

    def table(self, text):
        table = self.stream(text).read_all()
        table.validate(full=True)
        return table

    def close(self):
        self.library.close_session(self.handle)
